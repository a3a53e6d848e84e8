// The frames that the browser holds, and its requests to the kernel for more.
// A frame's key is the JSON of the controls' states.

const CACHE_LETTERS = 8e6; // of JSON, for each lab
const STILLS_KEPT = 8;
const SILENCE_MS = 4000; // with no answer by then, the learner is told

class FrameCache {
  // `send(request)` returns the id that the answer will carry.
  constructor(send) {
    this.send = send;
    this.waiting = new Map();
    this.frameMs = 2; // the kernel's time for one frame, as last seen
    this.tripMs = 40; // and the time from a request to its answer
    this.clear(null);
  }

  clear(version) {
    Object.assign(this, { version, frames: new Map(), stills: new Map(), letters: 0 });
  }

  // Returns [frame, still], or nothing if either is missing.
  get(key) {
    if (!this.frames.has(key)) return;
    const frame = JSON.parse(this.frames.get(key));
    const still = this.stills.get(frame.scene);
    if (still || "error" in frame) return [frame, still];
    this.drop(key);
  }

  // Takes in any answer: other views of the same lab ask too.
  store({ id, version, frames, stills, ms }) {
    const request = this.waiting.get(id);
    this.waiting.delete(id);
    if (version !== this.version) return;
    for (const [key, still] of Object.entries(stills)) {
      if (!this.stills.has(key)) this.stills.set(key, JSON.parse(still));
      if (this.stills.size > STILLS_KEPT) this.stills.delete(this.stills.keys().next().value);
    }
    for (const [state, frame] of frames) {
      this.drop(keyOf(state));
      this.frames.set(keyOf(state), frame);
      this.letters += frame.length;
    }
    for (const oldest of this.frames.keys()) {
      if (this.letters <= CACHE_LETTERS || this.frames.size === 1) break;
      this.drop(oldest);
    }
    if (frames.length && !Object.keys(stills).length) {
      this.frameMs = (this.frameMs + ms / frames.length) / 2;
      if (request) this.tripMs = (this.tripMs + performance.now() - request.sent) / 2;
    }
  }

  drop(key) {
    this.letters -= this.frames.get(key)?.length ?? 0;
    this.frames.delete(key);
  }

  // How many frames of the usual size fit, with room to spare.
  get room() {
    return (CACHE_LETTERS / 2 / this.letters) * this.frames.size;
  }

  // Neither here nor on its way.
  lacks(key) {
    if (this.frames.has(key)) return false;
    const asked = (request) => request.version === this.version && request.keys.includes(key);
    return ![...this.waiting.values()].some(asked);
  }

  // Frees the place of requests that were lost, as when the connection dropped.
  giveUpOld() {
    for (const [id, { sent }] of this.waiting) {
      if (performance.now() - sent > SILENCE_MS) this.waiting.delete(id);
    }
  }

  // The kernel draws all that are `needed`, and of those `ahead` as many as it has time for.
  ask(needed, ahead = []) {
    const [keys, version] = [[...needed, ...ahead], this.version];
    if (!keys.length) return;
    const [states, stills] = [keys.map((key) => JSON.parse(key)), [...this.stills.keys()]];
    const id = this.send({ type: "frames", version, states, needed: needed.length, stills });
    this.askedAt = performance.now();
    this.waiting.set(id, { keys, version, sent: this.askedAt });
  }
}

const keyOf = (state) => JSON.stringify(state, Object.keys(state).sort());
