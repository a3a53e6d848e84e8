// A whole lab on screen: its widgets round its stage, laid out for the room that there is.

const KINDS = {
  slider: Slider,
  number: NumberBox,
  menu: Menu,
  tick: Tick,
  text: TextBox,
  button: Button,
  file: FileButton,
  buttons: ButtonBar,
  progress: Progress,
  html: Html,
  row: Box,
  column: Box,
};
const CONTROLS_SHARE = 0.3; // of the screen's height: the most that the picture leaves to them

// A notebook takes plain keys as commands. It keeps only those that run cells or save.
const isForNotebook = ({ ctrlKey, metaKey, shiftKey, key }) =>
  ctrlKey || metaKey || (shiftKey && key === "Enter");

class LabView {
  // The `owner` supplies the frames, from a kernel or from a recording. It has:
  //   changed(control)  the reader has given this control a new state
  //   send(message)     any other input
  //   isNewer(control)  whether the control's state is newer than the latest description's
  //   margin            the pixels of the window's height that a lab cannot use
  constructor(parent, owner) {
    this.owner = owner;
    this.widgets = new Map();
    this.root = element("div", "gd-lab", parent);
    const [above, main, notes] = ["gd-row gd-above", "gd-main", "gd-row"].map((name) =>
      element("div", name, this.root),
    );
    this.stage = new Stage(main, () => this.stageHeight(), (...drag) => this.dragged(...drag));
    const controls = element("div", "gd-row gd-controls", main);
    this.parts = { above, controls, notes };
    this.root.onkeydown = (event) => this.pressed(event);
    // Jupyter Notebook 7 hears a key before the lab does, and only this attribute stops it.
    this.claimKey = (event) => {
      if (!this.root.contains(event.target)) return;
      event.target.toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event));
    };
    addEventListener("keydown", this.claimKey, true);
    this.root.addEventListener("focusin", ({ target }) => this.focused(target));
    this.root.oninput = ({ target }) => target === this.named("step")?.input && this.bar.pause();
    this.root.ontransitionend = () => this.followTheme();
    controls.onscroll = () => this.showOverflow();
    this.resized = () => {
      this.followTheme();
      this.root.style.setProperty("--room", `${this.room}px`);
      this.stage.arrange();
      this.showOverflow();
    };
    this.resizes = new ResizeObserver(() => requestAnimationFrame(this.resized));
    this.resizes.observe(this.root);
    addEventListener("resize", this.resized);
  }

  update(descriptions) {
    for (const name in this.parts) this.fill(this.parts[name], descriptions[name] ?? []);
    this.controls = [...this.widgets.values()].filter((widget) => widget.name);
    this.bar = this.widgets.get("buttons");
    this.bar?.showNextStep();
  }

  fill(parent, descriptions) {
    const nodes = descriptions.map((description) => {
      const { id, kind } = description;
      if (!this.widgets.has(id)) this.widgets.set(id, new KINDS[kind](this, description));
      this.widgets.get(id).update(description);
      return this.widgets.get(id).node;
    });
    const same = nodes.every((node, i) => node === parent.children[i]);
    if (!same || nodes.length !== parent.children.length) parent.replaceChildren(...nodes);
  }

  named(name) {
    return this.controls.find((control) => control.name === name);
  }

  get state() {
    return Object.fromEntries(this.controls.map(({ name, state }) => [name, state]));
  }

  changed(control) {
    this.bar.showNextStep();
    this.owner.changed(control);
  }

  dragged(name, value) {
    const slider = this.named(name);
    slider?.goTo(slider.nearest(value));
  }

  get room() {
    // A frame, as in Colab, can be as tall as whatever it holds.
    return (window === top ? innerHeight : outerHeight) - this.owner.margin;
  }

  stageHeight() {
    const wanted = this.parts.controls.scrollHeight + this.parts.above.offsetHeight;
    return this.room - Math.min(wanted, CONTROLS_SHARE * this.room);
  }

  // Controls that do not fit under the picture scroll by themselves.
  showOverflow() {
    const { scrollHeight, scrollTop, clientHeight, classList } = this.parts.controls;
    classList.toggle("gd-more", scrollHeight - scrollTop > clientHeight + 4);
  }

  // The colour of the text is all that every notebook tells of its theme.
  followTheme() {
    const [, green] = getComputedStyle(this.root).color.match(/[\d.]+/g) ?? [];
    this.root.classList.toggle("gd-dark", green > 127);
  }

  focused(target) {
    if (!target.matches(":focus-visible") || target.matches(":hover")) return;
    // Next time the screen is drawn, which is after the notebook has done its own scrolling.
    requestAnimationFrame(() => {
      for (const node of [this.stage.root, target]) node.scrollIntoView({ block: "nearest" });
    });
  }

  pressed(event) {
    if (isForNotebook(event)) return;
    event.stopPropagation();
    if (event.key !== "Escape" || event.isComposing) return;
    event.target.blur();
    this.root.closest("[tabindex]")?.focus({ preventScroll: true });
  }

  close() {
    this.bar?.pause();
    this.resizes.disconnect();
    removeEventListener("resize", this.resized);
    removeEventListener("keydown", this.claimKey, true);
    this.stage.close();
  }
}
