// The lab in a notebook: shows the frame for the controls' values, and asks ahead for others.

const BACKLOG_MS = 30; // of kernel work in flight, so the picture never trails far behind
const AHEAD_STOPS = 300; // each way along the slider in use
const AHEAD_BATCH = 12;

class LiveLab {
  constructor(model, el, models) {
    this.el = el;
    this.controls = model.get("controls").map((description, i) => {
      const Kind = description.slider ? Slider : Control;
      const first = model.get("edition").state[i];
      return new Kind(description, models[i], first, (control) => this.changed(control));
    });
    this.inUse = this.controls.find((control) => control.ahead);
    this.turn = this.shownTurn = 0; // counts changes, so that a late frame never replaces a newer
    this.stage = new Stage(el, (name, value) => {
      const slider = this.named(name);
      slider.goTo(slider.indexOf(slider.position(value)));
      this.inUse = null; // a dragged point can go anywhere next
    });
    this.cache = new FrameCache(
      model,
      (request, count) => this.arrived(request, count),
      (request) => {
        if (request.ahead || request.turn <= this.shownTurn) return;
        this.stage.say("Waiting for Python. If the kernel was restarted, run this cell again.", true);
      },
    );
    model.on("change:edition", () => {
      this.cache.renew();
      this.shownKey = null;
      this.changed();
    });
    this.sightings = new IntersectionObserver((entries) => {
      this.visible = entries.at(-1).isIntersecting;
      if (this.visible) this.attach();
      el.closest(".jp-OutputArea-child")?.classList.add("gd-is-live");
      this.rest(0);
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
        this.complained = true;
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
    this.askAhead();
  }

  changed(control) {
    if (control?.ahead && control.timer) this.inUse = control;
    if (this.complained) this.shownKey = this.complained = null;
    this.turn++;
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

  show(key, turn) {
    const found = key === this.shownKey || this.cache.get(key);
    if (!found) return false;
    if (key !== this.shownKey) this.stage.show(...found);
    [this.shownKey, this.shownTurn] = [key, turn];
    return true;
  }

  update() {
    if (this.closed) return;
    const key = keyOf(this.state);
    const shown = this.show(key, this.turn);
    this.stage.root.ariaBusy = String(!shown);
    if (!shown) {
      // Several requests at once hide the time that each spends on the way.
      const pending = this.cache.pending(false);
      const asked = pending.some((r) => r.keys[0] === key && r.edition === this.cache.edition);
      const allowed = clamp(Math.floor(BACKLOG_MS / this.cache.frameMs), 1, 5);
      if (!asked && pending.length < allowed) this.cache.ask([key], false, this.turn);
    }
    this.askAhead();
  }

  arrived(request, count) {
    const current = request.edition === this.cache.edition;
    if (!count && current) {
      // The kernel is running a cell, or has a new edition on its way.
      if (request.ahead) this.rest(250);
      else return setTimeout(() => this.update(), 50);
    }
    const stale = !this.cache.frames.has(keyOf(this.state));
    if (current && stale && !request.ahead && request.turn > this.shownTurn) {
      this.show(request.keys[0], request.turn);
    }
    this.update();
  }

  rest(ms) {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => {
      this.resting = null;
      this.askAhead();
    }, ms);
  }

  askAhead() {
    const { cache, inUse } = this;
    if (!inUse || !this.visible || this.resting || this.closed) return;
    if (cache.frameMs > BACKLOG_MS || this.stage.root.matches(".gd-failed")) return;
    if (cache.pending(true).length) return;
    const keys = [];
    const reach = Math.min(AHEAD_STOPS, cache.room / 2);
    const others = this.controls.filter((control) => control.ahead && control !== inUse);
    const lookahead = [[inUse, reach], ...(inUse.timer ? [] : others.map((other) => [other, 1]))];
    for (const [slider, stops] of lookahead) {
      const { state } = this;
      const [place, { index, count }] = [this.controls.indexOf(slider), slider];
      for (let k = 1; k <= 2 * Math.min(stops, count) && keys.length < AHEAD_BATCH; k++) {
        const next = index + (k % 2 ? (k + 1) / 2 : -k / 2);
        if (next < 0 || next >= count) continue;
        state[place] = slider.stop(next);
        if (!cache.frames.has(keyOf(state))) keys.push(keyOf(state));
      }
    }
    if (keys.length) cache.ask(keys, true);
  }

  close() {
    this.closed = true;
    this.stepper?.pause();
    this.sightings.disconnect();
    this.stage.resizes.disconnect();
    for (const control of this.controls) control.release();
    for (const held of [this.cache.frames, this.cache.stills]) held.clear();
    this.stage.figure.replaceChildren();
    this.stage.panels = [];
  }
}

export default {
  async render({ model, el }) {
    const find = (control) => model.widget_manager.get_model(control.model);
    const lab = new LiveLab(model, el, await Promise.all(model.get("controls").map(find)));
    return () => lab.close();
  },
};
