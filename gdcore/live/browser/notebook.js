// The lab in a notebook: passes input to connection.py, shows the frame for the controls' states,
// and asks ahead for those that prefetch.js names.

const SLOW_FRAME_MS = 30; // frames slower than this are asked for singly, and never ahead
const ASK_EVERY_MS = 35;
const SYNC_MS = 150; // the kernel hears of a slider when it is let go, or has rested this long
const REST_MS = 50; // a slider that has not moved for this long is at rest
const TRAIL = 3; // the most pictures by which the screen may trail the hand
const MISSED_KEPT = 60;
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
    el.addEventListener("focusout", () => this.sync());
    el.addEventListener("pointerup", () => requestAnimationFrame(() => this.letGo()));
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
    // A point that is dragged over a map can go anywhere next.
    if (this.sliders.includes(control)) this.inUse = this.stage.draggingBothWays ? null : control;
    this.heardFromReader();
  }

  // The last picture of a drag waits for nothing. The kernel is told of the sliders after it.
  letGo() {
    const key = keyOf(this.view.state);
    if (this.unsent.size && this.cache.lacks(key)) this.cache.ask([key]);
    requestAnimationFrame(() => this.sync());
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
    const { speed, movedAt } = this.inUse ?? {};
    return Boolean(speed) && this.unsent.has(this.inUse) && performance.now() - movedAt < REST_MS;
  }

  expect(target) {
    const near = target === this.view.bar.playButton ? this.view.named("step").node : target;
    this.pointedAt = this.foreseeable.find(({ node }) => node.contains(near));
    if (this.pointedAt instanceof Slider) this.inUse = this.pointedAt;
    this.ask();
  }

  show(key) {
    if (key === this.shownKey || this.complaint) return true;
    const found = this.cache.get(key);
    if (!found) return false;
    this.stage.show(...found);
    [this.shownKey, this.shownAt] = [key, document.timeline.currentTime];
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
      const stops = this.sliding ? this.inUse.passed(MISSED_KEPT) : [];
      const passed = stops.map((index) => keyAt(this.inUse, index));
      this.missed = [...this.missed, ...passed, key].slice(-MISSED_KEPT);
    }
    if (!shown) this.catchUp();
    this.ask();
  }

  // While the hand is ahead of the kernel, show the places it passed, one to a screen refresh.
  catchUp() {
    cancelAnimationFrame(this.catchingUp);
    const [key] = this.missed.filter((passed) => this.cache.frames.has(passed)).slice(-TRAIL);
    if (!key) return;
    if (this.shownAt !== document.timeline.currentTime && this.show(key)) {
      this.missed = this.missed.slice(this.missed.indexOf(key) + 1);
    }
    this.catchingUp = requestAnimationFrame(() => this.catchUp());
  }

  // A request costs Jupyter as much as several frames cost us, so few are sent, and full ones.
  ask() {
    const { cache } = this;
    if (this.closed || !(this.visible || this.view.root.hidden)) return;
    const leading = this.sliding && !this.isSlow;
    // A dragged point cannot be foreseen. A second request hides the time that each is on the way.
    const chasing = this.missed.length > 0 && !this.sliding && !this.isSlow;
    if (cache.waiting.size >= (chasing ? 2 : 1)) return;
    const pause = cache.waiting.size ? cache.askedAt + ASK_EVERY_MS - performance.now() : 0;
    clearTimeout(this.asking);
    if (pause > 0 || leading) this.asking = setTimeout(() => this.ask(), leading ? REST_MS : pause);
    if (pause > 0) return;
    if (leading) cache.ask(keysOnward(this.inUse, cache));
    else if (this.missed.length) cache.ask(this.keysMissed());
    else cache.ask([], this.keysAtRest());
  }

  get isSlow() {
    return this.cache.frameMs > SLOW_FRAME_MS || this.stage.root.matches(".gd-failed");
  }

  keysMissed() {
    const affordable = clamp(Math.floor(SLOW_FRAME_MS / this.cache.frameMs), 1, TRAIL);
    const latest = new Set(this.missed.slice(this.stage.draggingBothWays ? -affordable : -1));
    return [...latest].filter((key) => this.cache.lacks(key));
  }

  keysAtRest() {
    const { cache, inUse } = this;
    const choices = keysOfChoices(this.pointedAt, cache);
    if (choices.length || !inUse || !cache.frames.size || this.isSlow) return choices;
    return keysAround(inUse, this.sliders, cache);
  }

  close() {
    this.closed = true;
    for (const timer of [this.silence, this.syncing]) clearTimeout(timer);
    this.sightings.disconnect();
    this.view.close();
    this.cache.clear(null);
  }
}
