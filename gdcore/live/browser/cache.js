// The frames that the browser holds, and its requests to the kernel for more.

const CACHE_LETTERS = 8e6; // of JSON, for each lab
const STILLS_KEPT = 8;
const SILENCE_MS = 4000; // with no answer by then, the learner is told

// Rounding makes 0.30000000000000004 and 0.3 one frame.
const tidy = (value) => (typeof value === "number" ? +value.toPrecision(13) : value);
const keyOf = (state) => JSON.stringify(state.map(tidy));

class FrameCache {
  // `arrived(refused)` is called after each answer, `silent()` when one is late.
  constructor(model, arrived, silent) {
    Object.assign(this, { model, arrived, silent });
    this.waiting = new Map();
    this.frameMs = 2; // the kernel's time for one frame, as last seen
    this.name = Math.random(); // other views of the same lab hear our answers too
    this.asked = 0;
    this.renew();
    model.on("msg:custom", (answer) => this.answered(answer));
  }

  renew() {
    const { number, state, frame, stills } = this.model.get("edition");
    Object.assign(this, { edition: number, frames: new Map(), stills: new Map(), letters: 0 });
    this.store([keyOf(state)], [frame], stills);
  }

  // Returns [frame, still], or nothing if either is missing.
  get(key) {
    if (!this.frames.has(key)) return;
    const frame = JSON.parse(this.frames.get(key));
    const still = this.stills.get(frame.scene);
    if (still || "error" in frame) return [frame, still];
    this.drop(key);
  }

  store(keys, frames, stills) {
    for (const [key, still] of Object.entries(stills)) {
      if (!this.stills.has(key)) this.stills.set(key, JSON.parse(still));
      if (this.stills.size > STILLS_KEPT) this.stills.delete(this.stills.keys().next().value);
    }
    frames.forEach((frame, i) => {
      this.drop(keys[i]);
      this.frames.set(keys[i], frame);
      this.letters += frame.length;
    });
    for (const oldest of this.frames.keys()) {
      if (this.letters <= CACHE_LETTERS || this.frames.size === 1) break;
      this.drop(oldest);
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
    const asked = (request) => request.edition === this.edition && request.keys.includes(key);
    return ![...this.waiting.values()].some(asked);
  }

  // Frees the place of requests that were lost, as when the connection dropped.
  giveUpOld() {
    for (const [id, { sent }] of this.waiting) {
      if (performance.now() - sent > SILENCE_MS) this.waiting.delete(id);
    }
  }

  ask(needed, ahead) {
    const keys = [...needed, ...ahead];
    const [id, edition] = [`${this.name}:${this.asked++}`, this.edition];
    const request = { keys, edition, sent: performance.now() };
    request.timer = setTimeout(this.silent, SILENCE_MS);
    this.waiting.set(id, request);
    const states = keys.map((key) => JSON.parse(key));
    this.model.send({ id, edition, states, needed: needed.length, stills: [...this.stills.keys()] });
  }

  answered({ id, frames, stills, ms }) {
    const request = this.waiting.get(id);
    if (!request) return;
    clearTimeout(request.timer);
    this.waiting.delete(id);
    const outdated = request.edition !== this.edition;
    if (!outdated) this.store(request.keys, frames, stills);
    if (frames.length && !Object.keys(stills).length) {
      this.frameMs = (this.frameMs + ms / frames.length) / 2;
    }
    this.arrived(!frames.length && !outdated);
  }
}
