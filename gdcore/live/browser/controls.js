// Reads the lab's ipywidgets controls in the browser, with no trip to the kernel.

const SYNC_MS = 150; // the kernel hears of a slider when it is let go, or has rested this long

class Control {
  // `first` is the value that the kernel drew its first frame for.
  constructor(description, model, first, changed) {
    Object.assign(this, description, { model, changed, value: first });
    this.read();
    this.listener = () => {
      this.read();
      changed(this);
    };
    model.on(`change:${this.trait}`, this.listener);
  }

  read() {
    this.value = this.model.get(this.trait);
  }

  attach() {}

  sync() {}

  release() {
    this.model.off(`change:${this.trait}`, this.listener);
  }
}

class Slider extends Control {
  // Until `attach` has stopped it, ipywidgets moves any value to the nearest stop. Ignore that.
  read() {
    const value = this.model.get("value");
    if (this.track || this.indexOf(this.position(value)) !== this.index) this.value = value;
    this.showValue();
  }

  get count() {
    const [min, max, step] = ["min", "max", "step"].map((name) => this.model.get(name));
    return Math.floor((max - min) / step + 1e-6) + 1;
  }

  get index() {
    return this.indexOf(this.position(this.value));
  }

  position(value) {
    const base = this.model.get("base");
    return base ? Math.log(value) / Math.log(base) : value;
  }

  indexOf(position) {
    const index = Math.round((position - this.model.get("min")) / this.model.get("step"));
    return clamp(index, 0, this.count - 1);
  }

  // The value at a stop, rounded so that it reads well and is the same every time.
  stop(index) {
    const [min, step, base] = ["min", "step", "base"].map((name) => this.model.get(name));
    const position = +(min + index * step).toFixed(clamp(Math.ceil(6 - Math.log10(step)), 0, 99));
    return base ? +(base ** position).toPrecision(step < 0.005 ? 6 : 3) : position;
  }

  goTo(index) {
    this.take(this.stop(index));
    this.track?.set(this.position(this.value), false);
  }

  // The stops that the last move jumped over, up to `most` of the latest.
  passed(most) {
    const gap = this.index - this.movedFrom;
    const count = clamp(Math.abs(gap) - 1, 0, most);
    return Array.from({ length: count }, (_, k) => this.index - Math.sign(gap) * (count - k));
  }

  take(value) {
    if (value === this.value) return;
    const [from, now] = [this.index, performance.now()];
    this.value = value;
    const speed = (this.index - from) / Math.max(16, now - (this.movedAt ?? 0)); // stops a ms
    this.speed = speed * this.speed > 0 ? (speed + this.speed) / 2 : speed;
    [this.movedAt, this.movedFrom] = [now, from];
    this.showValue();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sync(), SYNC_MS);
    this.changed(this);
  }

  showValue() {
    if (!this.thumb) return;
    this.readout.textContent = this.thumb.ariaValueText = this.model.readout_formatter(this.value);
  }

  sync() {
    this.timer = clearTimeout(this.timer);
    if (this.model.get("value") === this.value) return;
    this.model.set("value", this.value);
    this.model.save_changes();
  }

  // ipywidgets moves a typed or preset value to the nearest stop, which would turn α = 2/L into
  // something near it. So only a hand on the slider may change the value.
  attach(node, complain) {
    const thumb = node.querySelector("[role=slider]");
    const label = this.model.get("description");
    this.track = node.querySelector(".slider").noUiSlider;
    this.readout = node.querySelector(".widget-readout");
    this.track.off("update");
    this.track.off("change");
    const slid = oncePerRefresh(([position]) => this.take(this.stop(this.indexOf(position))));
    this.track.on("slide", slid);
    this.track.on("end", () => requestAnimationFrame(() => this.sync()));
    // The track writes its own position there, which on a log scale is only the exponent.
    this.track.on("update", () => (thumb.ariaValueText = this.readout.textContent));
    this.thumb = thumb;
    this.showValue();
    this.sync();
    thumb.ariaLabel = label;
    Object.assign(this.readout, { role: "textbox", ariaLabel: `${label}: type a value` });
    thumb.addEventListener("keydown", (event) => {
      if (/^(Arrow|Page|Home|End)/.test(event.key)) event.stopPropagation();
    });
    const typed = (event) => {
      if (event.target !== this.readout || (event.key && event.key !== "Enter")) return;
      event.preventDefault();
      event.stopPropagation();
      this.typed(this.readout.textContent.trim(), (why) => complain(`${label} ${why}.`));
    };
    for (const type of ["keydown", "focusout"]) node.addEventListener(type, typed, true);
  }

  typed(text, complain) {
    const format = this.model.readout_formatter;
    const [min, max, base] = ["min", "max", "base"].map((name) => this.model.get(name));
    const value = text ? Number(text.replace("−", "-")) : NaN;
    if (text === format(this.value)) return this.changed(this);
    if (!Number.isFinite(value)) complain(`must be a number such as 0.5 or 4e-7, not “${text}”`);
    else if (base && value <= 0) complain(`must be above 0, not ${text}`);
    else if (!base && (value < min || value > max)) {
      complain(`must be from ${format(min)} to ${format(max)}, not ${text}`);
    } else {
      this.take(this.model.name === "IntSliderModel" ? Math.round(value) : value);
      this.sync();
      this.changed(this);
    }
    this.showValue();
  }
}
