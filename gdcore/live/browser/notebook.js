// The lab in a notebook: passes input to connection.py, shows the frame for the controls' states,
// and asks ahead for others.

const SLOW_FRAME_MS = 30; // frames slower than this are asked for singly, and never ahead
const ASK_EVERY_MS = 35;
const SYNC_MS = 150; // the kernel hears of a slider when it is let go, or has rested this long
const TRAIL = 3; // the most pictures by which the screen may trail the hand
const MISSED_KEPT = 60;
const AHEAD_STOPS = 300; // each way along the slider in use
const AHEAD_BATCH = 20;
const AHEAD_CHOICES = 6; // of a menu; with the one on show, fewer than the stills that are kept
const SILENCE = "Waiting for Python. If no cell is running, choose Run > Run All Cells.";

export class LiveLab {
  margin = 124; // a notebook's menus, tabs and status bar

  // `post(message, buffers)` sends to the kernel, and returns the id that the answer will carry.
  constructor(model, el, post) {
    Object.assign(this, { model, el, post });
    this.unsent = new Set(); // controls whose state the kernel has not been told
    this.unconfirmed = new Map(); // the id of each input on its way, and the widget it is from
    this.missed = []; // where the controls have been since the picture on show, oldest first
    this.cache = new FrameCache(post);
    this.view = new LabView(el, this);
    this.stage = this.view.stage;
    this.view.root.hidden = true; // the saved picture stands in until the kernel answers
    for (const type of ["pointerup", "focusout"]) el.addEventListener(type, () => this.sync());
    for (const type of ["pointerover", "focusin"]) {
      el.addEventListener(type, ({ target }) => this.expect(target));
    }
    this.sightings = new IntersectionObserver((entries) => {
      this.visible = entries.at(-1).isIntersecting;
      this.update();
    });
    this.sightings.observe(el);
    model.on("change:snapshot", () => this.readSnapshot());
    this.readSnapshot();
    this.inUse = this.sliders[0];
  }

  answered(answer) {
    if (this.view.root.hidden) {
      const hide = `.gd-saved-${this.model.get("lab_id")} { display: none; }`;
      element("style", "", this.el).textContent = hide;
      this.view.root.hidden = false;
    }
    this.silence = clearTimeout(this.silence);
    this.cache.store(answer);
    this.update();
  }

  readSnapshot() {
    const snapshot = this.model.get("snapshot");
    const { version, receipt } = snapshot;
    if (this.unconfirmed.has(receipt.id)) {
      for (const id of this.unconfirmed.keys()) {
        this.unconfirmed.delete(id);
        if (id === receipt.id) break;
      }
      this.complaint = receipt.error;
    }
    this.view.update(snapshot);
    if (version !== this.cache.version) {
      this.cache.clear(version);
      [this.shownKey, this.missed] = [null, []];
    }
    this.silence = clearTimeout(this.silence);
    this.update();
  }

  isNewer(control) {
    const onItsWay = [...this.unconfirmed.values()].includes(control.description.id);
    return onItsWay || this.unsent.has(control);
  }

  changed(control) {
    this.unsent.add(control);
    clearTimeout(this.syncing);
    if (control instanceof Slider) this.syncing = setTimeout(() => this.sync(), SYNC_MS);
    else this.sync();
    // A dragged point can go anywhere next.
    if (this.sliders.includes(control)) this.inUse = this.stage.dragging ? null : control;
    this.heardFromReader();
  }

  send(message, buffers) {
    this.sync(); // whatever the kernel does next, it must know where the sliders are
    this.unconfirmed.set(this.post({ type: "input", ...message }, buffers), message.widget);
    this.heardFromReader();
  }

  sync() {
    const controls = [...this.unsent];
    this.unsent.clear();
    for (const control of controls) control.send({ state: control.state });
  }

  heardFromReader() {
    this.complaint = null;
    this.cache.giveUpOld();
    // Wait for the rest of this event: a dragged point moves two sliders.
    this.updating ??= Promise.resolve().then(() => {
      this.updating = null;
      this.update();
    });
  }

  // The controls whose frames may be asked for before the reader gets to them.
  get foreseeable() {
    return this.view.controls.filter((control) => control.description.ahead);
  }

  get sliders() {
    return this.foreseeable.filter((control) => control instanceof Slider);
  }

  get sliding() {
    return this.unsent.has(this.inUse);
  }

  expect(target) {
    const near = target === this.view.bar.playButton ? this.view.named("step").node : target;
    this.pointedAt = this.foreseeable.find(({ node }) => node.contains(near));
    if (this.pointedAt instanceof Slider) this.inUse = this.pointedAt;
    this.ask();
  }

  // The keys of the frames with one slider moved to each of these stops.
  keysAt(slider, indices) {
    const { state } = this.view;
    return indices.map((index) => keyOf({ ...state, [slider.name]: slider.stop(index) }));
  }

  show(key) {
    if (key === this.shownKey || this.complaint) return true;
    const found = this.cache.get(key);
    if (!found) return false;
    this.stage.show(...found);
    this.shownKey = key;
    return true;
  }

  warn(text) {
    this.shownKey = null;
    this.stage.say(text, true);
  }

  update() {
    if (this.closed) return;
    if (this.complaint) this.warn(this.complaint);
    const key = keyOf(this.view.state);
    const shown = this.show(key);
    const busy = !shown || this.unconfirmed.size > 0;
    this.stage.root.ariaBusy = String(busy);
    if (busy && this.visible) this.silence ??= setTimeout(() => this.warn(SILENCE), SILENCE_MS);
    if (shown) this.missed = [];
    else if (key !== this.missed.at(-1)) {
      const passed = this.sliding ? this.keysAt(this.inUse, this.inUse.passed(MISSED_KEPT)) : [];
      this.missed = [...this.missed, ...passed, key].slice(-MISSED_KEPT);
    }
    if (!shown) this.catchUp();
    this.ask();
  }

  // While the hand is ahead of the kernel, show the places it passed, one to a screen refresh.
  catchUp() {
    this.catchingUp ??= requestAnimationFrame(() => {
      this.catchingUp = null;
      const [key] = this.missed.filter((passed) => this.cache.frames.has(passed)).slice(-TRAIL);
      if (!key || !this.show(key)) return;
      this.missed = this.missed.slice(this.missed.indexOf(key) + 1);
      this.catchUp();
    });
  }

  // A request costs Jupyter as much as several frames cost us, so few are sent, and full ones.
  // A second may overlap the first, which hides the time that each spends on the way.
  ask() {
    const { cache } = this;
    if (this.closed || !(this.visible || this.view.root.hidden)) return;
    const moving = this.missed.length > 0 || this.sliding;
    if (cache.waiting.size >= (moving && cache.frameMs < SLOW_FRAME_MS ? 2 : 1)) return;
    const pause = this.askedAt + (cache.waiting.size ? ASK_EVERY_MS : 0) - performance.now();
    clearTimeout(this.asking);
    if (pause > 0) return (this.asking = setTimeout(() => this.ask(), pause));
    const most = this.sliding ? 1 : clamp(Math.floor(SLOW_FRAME_MS / cache.frameMs), 1, TRAIL);
    const needed = [...new Set(this.missed.slice(-most))].filter((key) => cache.lacks(key));
    const choices = moving ? [] : this.keysOfChoices();
    const ahead = (choices.length ? choices : this.keysAhead()).filter((k) => !needed.includes(k));
    if (!needed.length && !ahead.length) return;
    this.askedAt = performance.now();
    cache.ask(needed, ahead);
  }

  // A new choice can need a new figure, which is slow. So start while the reader is still choosing.
  keysOfChoices() {
    const { name, choices = [] } = this.pointedAt ?? {};
    const keyFor = (choice) => keyOf({ ...this.view.state, [name]: choice });
    return choices.slice(0, AHEAD_CHOICES).map(keyFor).filter((key) => this.cache.lacks(key));
  }

  // The stops most likely to be wanted next: along the slider in use, and one each way on others.
  keysAhead() {
    const { cache, inUse } = this;
    const resting = !cache.frames.size || cache.frameMs > SLOW_FRAME_MS;
    if (!inUse || resting || this.stage.root.matches(".gd-failed")) return [];
    const keys = new Set();
    const consider = (slider, offsets) => {
      const { index, count } = slider;
      for (const next of offsets.map((offset) => index + offset)) {
        if (keys.size === AHEAD_BATCH) return;
        const [key] = next >= 0 && next < count ? this.keysAt(slider, [next]) : [];
        if (key && cache.lacks(key)) keys.add(key);
      }
    };
    const reach = Math.floor(Math.min(AHEAD_STOPS, inUse.count, cache.room / 2));
    const distances = Array.from({ length: reach }, (_, k) => k + 1);
    if (this.sliding && inUse.speed) {
      // If the hand is too quick for every stop to be drawn, draw every second or third first.
      const stride = Math.ceil(1.5 * Math.abs(inUse.speed) * cache.frameMs);
      const onward = distances.map((k) => k * Math.sign(inUse.speed));
      consider(inUse, onward.filter((offset) => (inUse.index + offset) % stride === 0));
    }
    consider(inUse, distances.flatMap((k) => [k, -k]));
    if (!this.sliding) for (const other of this.sliders) consider(other, [1, -1]);
    return [...keys];
  }

  close() {
    this.closed = true;
    for (const timer of [this.silence, this.syncing]) clearTimeout(timer);
    this.sightings.disconnect();
    this.view.close();
    this.cache.clear(null);
  }
}
