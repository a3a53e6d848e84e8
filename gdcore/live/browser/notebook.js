// The lab in a notebook: shows the frame for the controls' values, and asks ahead for others.

const SLOW_FRAME_MS = 30; // frames slower than this are asked for singly, and never ahead
const ASK_EVERY_MS = 35;
const REST_MS = 250;
const TRAIL = 3; // the most pictures by which the screen may trail the hand
const MISSED_KEPT = 60;
const AHEAD_STOPS = 300; // each way along the slider in use
const AHEAD_BATCH = 20;

class LiveLab {
  constructor(model, el, models) {
    this.el = el;
    this.controls = model.get("controls").map((description, i) => {
      const Kind = description.slider ? Slider : Control;
      const first = model.get("edition").state[i];
      return new Kind(description, models[i], first, (control) => this.changed(control));
    });
    this.inUse = this.controls.find((control) => control.ahead);
    this.missed = []; // where the controls have been since the picture on show, oldest first
    this.stage = new Stage(el, (name, value) => {
      const slider = this.named(name);
      slider.goTo(slider.indexOf(slider.position(value)));
      this.inUse = null; // a dragged point can go anywhere next
    });
    this.cache = new FrameCache(
      model,
      (refused) => this.arrived(refused),
      () => {
        if (!this.missed.length) return;
        this.shownKey = null;
        this.stage.say("Waiting for Python. If the kernel was restarted, run this cell again.", true);
      },
    );
    model.on("change:edition", () => {
      this.cache.renew();
      [this.shownKey, this.missed] = [null, []];
      this.changed();
    });
    this.sightings = new IntersectionObserver((entries) => {
      this.visible = entries.at(-1).isIntersecting;
      if (this.visible) this.attach();
      el.closest(".jp-OutputArea-child")?.classList.add("gd-is-live");
      this.ask();
    });
    this.sightings.observe(el);
    this.update();
    this.attach();
  }

  named(name) {
    return this.controls.find((control) => control.name === name);
  }

  // The controls come into the page a little after the picture.
  attach(tries = 30) {
    if (this.attached || this.closed || !tries) return;
    const root = this.el.closest(".gd-lab");
    const nodes = this.controls.map(({ name }) => root?.querySelector(`.gd-control-${name}`));
    const button = (name) => root?.querySelector(`.gd-${name}`);
    if (![...nodes, button("reset")].every(Boolean)) {
      return setTimeout(() => this.attach(tries - 1), 16);
    }
    this.attached = true;
    this.controls.forEach((control, i) => {
      control.attach(nodes[i], (message) => {
        this.stage.say(message, true);
        [this.complained, this.shownKey] = [true, null]; // it stays until the next change
      });
      for (const type of control.ahead ? ["pointerenter", "focusin"] : []) {
        nodes[i].addEventListener(type, () => this.expect(control));
      }
    });
    if (button("play")) {
      this.stepper = new Stepper(this.named("step"), button("step"), button("play"));
      button("play").addEventListener("pointerenter", () => this.expect(this.named("step")));
    }
    button("reset").addEventListener("click", () => {
      this.stepper?.pause();
      this.stage.resetAngles();
      this.changed();
    });
    // Whatever the kernel does next, it must know where the sliders are.
    for (const type of ["click", "change"]) {
      root.addEventListener(type, () => this.controls.forEach((control) => control.sync()), true);
    }
  }

  expect(slider) {
    if (slider.ahead) this.inUse = slider;
    this.ask();
  }

  changed(control) {
    if (control?.ahead && control.timer) this.inUse = control;
    this.complained = false;
    this.cache.giveUpOld();
    // Wait for the rest of this event: a dragged point moves two sliders.
    this.updating ??= Promise.resolve().then(() => {
      this.updating = null;
      this.update();
    });
  }

  get state() {
    return this.controls.map((control) => control.value);
  }

  get sliding() {
    return Boolean(this.inUse?.timer);
  }

  // The keys of the frames with one slider moved to each of these stops.
  keysAt(slider, indices) {
    const [state, place] = [this.state, this.controls.indexOf(slider)];
    return indices.map((index) => keyOf(state.with(place, slider.stop(index))));
  }

  show(key) {
    if (key === this.shownKey || this.complained) return true;
    const found = this.cache.get(key);
    if (!found) return false;
    this.stage.show(...found);
    this.shownKey = key;
    return true;
  }

  update() {
    if (this.closed) return;
    const key = keyOf(this.state);
    const shown = this.show(key);
    this.stage.root.ariaBusy = String(!shown);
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
    const moving = this.missed.length > 0 || this.sliding;
    if (this.closed || cache.waiting.size >= (moving && cache.frameMs < SLOW_FRAME_MS ? 2 : 1)) return;
    const pause = this.askedAt + (cache.waiting.size ? ASK_EVERY_MS : 0) - performance.now();
    clearTimeout(this.asking);
    if (pause > 0) return (this.asking = setTimeout(() => this.ask(), pause));
    const most = this.sliding ? 1 : clamp(Math.floor(SLOW_FRAME_MS / cache.frameMs), 1, TRAIL);
    const needed = [...new Set(this.missed.slice(-most))].filter((key) => cache.lacks(key));
    const ahead = this.keysAhead().filter((key) => !needed.includes(key));
    if (!needed.length && !ahead.length) return;
    this.askedAt = performance.now();
    cache.ask(needed, ahead);
  }

  arrived(refused) {
    if (!refused) return this.update();
    // The kernel is running a cell, or has a new edition on its way.
    this.restUntil = performance.now() + REST_MS;
    for (const ms of [REST_MS / 5, REST_MS + 10]) setTimeout(() => this.update(), ms);
  }

  // The stops most likely to be wanted next: along the slider in use, and one each way on others.
  keysAhead() {
    const { cache, inUse } = this;
    const resting = performance.now() < this.restUntil || cache.frameMs > SLOW_FRAME_MS;
    if (!inUse || !this.visible || resting || this.stage.root.matches(".gd-failed")) return [];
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
    if (!this.sliding) for (const other of this.controls) if (other.ahead) consider(other, [1, -1]);
    return [...keys];
  }

  close() {
    this.closed = true;
    this.stepper?.pause();
    this.sightings.disconnect();
    this.stage.resizes.disconnect();
    for (const control of this.controls) control.release();
    for (const held of [this.cache.frames, this.cache.stills]) held.clear();
    this.stage.figure.replaceChildren();
    Object.assign(this.stage, { panels: [], still: null, frame: null, latest: null });
  }
}

export default {
  async render({ model, el }) {
    const find = (control) => model.widget_manager.get_model(control.model);
    const lab = new LiveLab(model, el, await Promise.all(model.get("controls").map(find)));
    return () => lab.close();
  },
};
