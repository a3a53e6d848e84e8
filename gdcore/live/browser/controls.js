// The native inputs of a lab, each drawn from its description by form.py.

const DRAG_PAUSE_MS = 150; // moves further apart than this are single steps, not a drag

class Widget {
  constructor(view, node) {
    Object.assign(this, { view, node });
  }

  update(description) {
    this.description = description;
    const style = Object.entries(description.style ?? {});
    this.node.style.cssText = style.map((rule) => rule.join(":")).join(";");
    this.node.title = description.tooltip ?? "";
  }

  send(message, buffers) {
    this.view.owner.send({ widget: this.description.id, ...message }, buffers);
  }
}

class Box extends Widget {
  constructor(view, { kind }) {
    super(view, element("div", `gd-${kind}`));
  }

  update(description) {
    super.update(description);
    this.view.fill(this.node, description.children);
  }
}

class Html extends Widget {
  constructor(view) {
    super(view, element("div", "gd-html"));
  }

  update(description) {
    const { html, description: label } = description;
    if (html !== this.description?.html) {
      this.node.innerHTML = html;
      if (label) this.node.prepend(`${label} `);
    }
    super.update(description);
  }
}

class Progress extends Widget {
  constructor(view) {
    super(view, element("label", "gd-control"));
    this.label = element("span", "gd-label", this.node);
    this.bar = element("progress", "", this.node);
  }

  update(description) {
    super.update(description);
    [this.label.textContent, this.bar.value] = [description.description, description.share];
  }
}

// A labelled input. Its `state` can be newer than the one in its description.
class Control extends Widget {
  constructor(view, { kind, name }, tag, properties = {}) {
    super(view, element("label", `gd-control gd-${kind}`));
    this.name = name;
    if (name) this.node.dataset.name = name;
    this.label = element("span", "gd-label", this.node);
    this.input = Object.assign(element(tag, "", this.node), properties);
  }

  update(description) {
    super.update(description);
    this.label.textContent = this.input.ariaLabel = description.description;
    this.input.disabled = description.disabled;
    if (!this.view.owner.isNewer(this)) this.state = description.state;
    this.show();
  }

  take(state) {
    this.state = state;
    this.show();
    this.view.changed(this);
  }
}

class Tick extends Control {
  constructor(view, description) {
    super(view, description, "input", { type: "checkbox" });
    this.input.onchange = () => this.take(this.input.checked);
  }

  get choices() {
    return [!this.state];
  }

  show() {
    this.input.checked = this.state;
  }
}

class Menu extends Control {
  constructor(view, description) {
    const { rows } = description;
    super(view, description, "select", rows ? { multiple: true, size: rows } : {});
    this.input.onchange = () => {
      const chosen = [...this.input.selectedOptions].map((option) => option.index);
      this.take(rows ? chosen : chosen[0]);
    };
  }

  // The other entries, from the next one on.
  get choices() {
    const { length, multiple } = this.input;
    if (multiple) return [];
    return Array.from({ length: length - 1 }, (_, k) => (this.state + k + 1) % length);
  }

  show() {
    const { labels } = this.description;
    if (JSON.stringify(labels) !== JSON.stringify(this.labels)) {
      this.input.replaceChildren(...labels.map((label) => new Option(label)));
    }
    this.labels = labels;
    if (!this.input.multiple) this.input.selectedIndex = this.state ?? -1;
    else for (const option of this.input) option.selected = this.state.includes(option.index);
  }
}

// A box whose text is replaced by what is typed. Enter, or leaving it, commits; Escape undoes.
class Typing {
  constructor(input, commit, repeat = () => {}) {
    Object.assign(input, { spellcheck: false, autocomplete: "off", autocapitalize: "off" });
    this.input = input;
    const finish = () => {
      if (!this.editing) return;
      this.editing = false;
      commit(input.value);
    };
    input.onfocus = () => input.select();
    input.oninput = () => (this.editing = true);
    input.onblur = finish;
    input.onkeydown = ({ key, isComposing }) => {
      if (isComposing) return;
      if (key === "Enter") this.editing ? finish() : repeat();
      if (key === "Escape") [this.editing, input.value] = [false, this.text];
    };
  }

  show(text) {
    this.text = text;
    if (!this.editing && this.input.value !== text) this.input.value = text;
  }
}

class TextBox extends Control {
  constructor(view, description) {
    super(view, description, "input", { type: "text" });
    const retry = () => this.send({ action: "retry" });
    const commit = (text) => (text === this.state ? retry() : this.take(text));
    this.typing = new Typing(this.input, commit, retry);
    this.input.addEventListener("input", () => {
      if (this.description.continuous_update) this.take(this.input.value);
    });
  }

  show() {
    this.input.placeholder = this.description.placeholder;
    this.typing.show(this.state);
  }
}

// Python reads what is typed. A number is typed whole, so all of it stays selected.
class NumberTyping extends Typing {
  constructor(input, control) {
    super(input, (typed) => control.send({ typed }));
    input.classList.add("gd-value");
    input.onmousedown = (event) => {
      if (this.editing) return;
      event.preventDefault(); // or the click would put a caret among the digits
      input.focus();
      input.select();
    };
    input.addEventListener("keydown", ({ key }) => key === "Enter" && this.selectAll());
  }

  show(text) {
    const changed = text !== this.input.value;
    super.show(text);
    this.input.style.setProperty("--letters", text.length);
    if (changed) this.selectAll();
  }

  selectAll() {
    if (!this.editing && this.input.matches(":focus")) this.input.select();
  }
}

class NumberBox extends Control {
  constructor(view, description) {
    super(view, description, "input", { type: "text" });
    this.typing = new NumberTyping(this.input, this);
  }

  show() {
    this.typing.show(this.description.text);
  }
}

// The range input counts stops. The state can lie between two, if it was typed or set by Python.
class Slider extends Control {
  constructor(view, description) {
    super(view, description, "input", { type: "range" });
    this.box = Object.assign(element("input", "", this.node), { type: "text" });
    this.typing = new NumberTyping(this.box, this);
    this.marks = element("datalist", "", this.node);
    this.input.setAttribute("list", (this.marks.id = `gd-marks-${Math.random()}`));
    const slide = oncePerRefresh((index) => this.goTo(index));
    this.input.oninput = () => slide(this.input.valueAsNumber);
  }

  update(description) {
    super.update(description);
    const { disabled, marked, read_only: readOnly = false } = description;
    const ariaLabel = `${description.description}: value`;
    Object.assign(this.box, { disabled: disabled || readOnly, ariaLabel });
    this.marks.replaceChildren(...marked.map((state) => new Option("", this.nearest(state))));
  }

  get count() {
    return this.description.stops?.length ?? this.description.range[2];
  }

  stop(index) {
    const { stops, range } = this.description;
    return stops ? stops[index] : range[0] + index * range[1];
  }

  nearest(state) {
    let [low, high] = [0, this.count - 1];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (this.stop(middle) <= state) low = middle;
      else high = middle;
    }
    return state - this.stop(low) <= this.stop(high) - state ? low : high;
  }

  show() {
    const { state, text, labels } = this.description;
    this.index = this.nearest(this.state);
    const label = labels?.[this.index] ?? String(this.state).replace("-", "−");
    const ariaValueText = this.state === state ? text : label;
    Object.assign(this.input, { max: this.count - 1, value: this.index, ariaValueText });
    this.typing.show(ariaValueText);
  }

  goTo(index) {
    if (this.stop(index) === this.state) return;
    const now = performance.now();
    const ms = Math.max(16, now - (this.movedAt ?? 0));
    const speed = ms < DRAG_PAUSE_MS ? (index - this.index) / ms : 0; // stops a ms
    this.speed = speed * this.speed > 0 ? (speed + this.speed) / 2 : speed;
    [this.movedAt, this.movedFrom] = [now, this.index];
    this.take(this.stop(index));
  }

  // The stops that the last move jumped over, up to `most` of the latest.
  passed(most) {
    const gap = this.index - this.movedFrom;
    const count = clamp(Math.abs(gap) - 1, 0, most);
    return Array.from({ length: count }, (_, k) => this.index - Math.sign(gap) * (count - k));
  }
}
