// A lab on an exported page: native controls over the frames that live/recording.py worked out.

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

// A slider whose stops are the recorded values. `place` is a stop's row or column in the recording.
class RecordedSlider {
  constructor({ name, label, opening, stops }, parent, changed) {
    Object.assign(this, { name, opening, changed });
    this.stops = stops.map(([value, text], place) => ({ value, text, place }));
    this.stops.sort((a, b) => a.value - b.value);
    this.count = stops.length;
    const row = element("label", "slider", parent);
    element("span", "name", row).textContent = label;
    this.input = Object.assign(element("input", "", row), { type: "range", max: this.count - 1 });
    this.readout = Object.assign(element("span", "readout", row), { ariaHidden: "true" });
    this.input.oninput = () => this.goTo(this.input.valueAsNumber);
  }

  get place() {
    return this.stops[this.index].place;
  }

  goTo(index) {
    this.input.value = this.index = index;
    this.input.ariaValueText = this.readout.textContent = this.stops[index].text;
    this.changed();
  }

  goNear(value) {
    const distances = this.stops.map((stop) => Math.abs(stop.value - value));
    this.goTo(distances.indexOf(Math.min(...distances)));
  }
}

class Player {
  constructor(root, { frame, stills, main, step, presets }) {
    this.stills = stills;
    this.rows = new Promise((resolve) => (this.receive = resolve));
    this.unpacked = [];
    this.stage = new Stage(root, (name, value) => this.named(name).goNear(value));
    const controls = element("div", "controls", root);
    const slider = (data) => data && new RecordedSlider(data, controls, () => this.changed?.());
    [this.main, this.step] = [slider(main), slider(step)];
    this.sliders = [this.main, this.step].filter(Boolean);
    this.addButtons(element("div", "buttons", controls), presets);
    this.reset();
    this.stage.show(frame, stills[frame.scene]);
    this.changed = () => this.show();
  }

  addButtons(bar, presets) {
    const button = (textContent, onclick = null) =>
      Object.assign(element("button", "", bar), { type: "button", textContent, onclick });
    if (this.step) {
      this.stepper = new Stepper(this.step, button("Step"), button("Play"));
      this.step.input.addEventListener("input", () => this.stepper.pause());
    }
    for (const [label, values] of presets) {
      button(label, () => {
        for (const [name, value] of Object.entries(values)) this.named(name).goNear(value);
      });
    }
    const turns = Object.values(this.stills).some((still) => still.surfaces.length);
    if (this.sliders.length || turns) button("Reset", () => this.reset());
  }

  named(name) {
    return this.sliders.find((slider) => slider.name === name);
  }

  reset() {
    this.stepper?.pause();
    this.stage.resetAngles();
    for (const slider of this.sliders) slider.goNear(slider.opening);
  }

  async show() {
    const row = this.main?.place ?? 0;
    this.stage.root.ariaBusy = "true";
    this.unpacked[row] ??= this.rows.then((rows) => unpacked(rows[row]));
    const { frames, stills } = await this.unpacked[row];
    if (row !== (this.main?.place ?? 0)) return; // the slider has moved on
    const frame = frames[this.step?.place ?? 0];
    const still = this.stills[frame.scene] ?? stills[frame.scene];
    if (still && frame.scene in stills) still.handles = []; // they may need sliders not recorded
    this.stage.show(frame, still);
    this.stage.root.ariaBusy = "false";
  }
}
