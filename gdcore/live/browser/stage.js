// Shows one frame at a time: a canvas for each panel of the figure, and the verdict under them.

function element(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

// A mouse can report faster than the screen refreshes. Act at once, then once a refresh.
function oncePerRefresh(act) {
  let [busy, latest] = [false, null];
  const run = () => {
    busy = Boolean(latest);
    if (!busy) return;
    requestAnimationFrame(run);
    const waiting = latest;
    latest = null;
    act(...waiting);
  };
  return (...values) => {
    latest = values;
    if (!busy) run();
  };
}

class Panel {
  constructor(stage, left, right) {
    Object.assign(this, { stage, left, right });
    const { size, surfaces, handles } = stage.still;
    const mine = ({ box }) => left <= box[0] && box[0] < right;
    this.height = size[1];
    this.surfaces = surfaces.flatMap((data, index) =>
      mine(data) ? [{ index, painter: new SurfacePainter(data) }] : [],
    );
    this.handles = stage.onDrag ? handles.filter(mine) : [];
    this.backdrop = document.createElement("canvas");
    this.canvas = element("canvas", "gd-panel", stage.figure);
    this.canvas.style.setProperty("--share", (right - left) / size[0]);
    this.canvas.style.aspectRatio = `${right - left} / ${size[1]}`;
    this.canvas.role = "img";
    if (left === 0) this.canvas.ariaLabel = stage.still.alt;
    else if (!this.surfaces.length) this.canvas.ariaHidden = "true";
    if (this.handles.length) this.canvas.classList.add("gd-draggable");
    if (this.surfaces.length) {
      this.canvas.classList.add("gd-turnable");
      this.canvas.tabIndex = 0;
      this.canvas.ariaLabel = `${this.canvas.ariaLabel ?? ""} 3D surface. Arrow keys turn it.`;
      this.canvas.onkeydown = (event) => this.pressed(event);
    }
    this.canvas.onpointerdown = (event) => this.grabbed(event);
  }

  context(canvas) {
    const context = canvas.getContext("2d", { alpha: false });
    const [across, up] = [canvas.width / (this.right - this.left), canvas.height / this.height];
    context.setTransform(across, 0, 0, -up, -this.left * across, canvas.height);
    return context;
  }

  // `scale` is screen pixels to a figure pixel.
  paintStill(scale = this.scale, turning = false) {
    const size = {
      width: Math.round((this.right - this.left) * scale),
      height: Math.round(this.height * scale),
    };
    if (scale !== this.scale) for (const c of [this.canvas, this.backdrop]) Object.assign(c, size);
    this.scale = scale;
    const context = this.context(this.backdrop);
    context.fillStyle = "white";
    context.fillRect(this.left - 1, -1, this.right - this.left + 2, this.height + 2);
    paintMarks(context, this.stage.still.marks, this.left, this.right);
    // At rest the surface gets extra pixels, which smooth its edges.
    const density = turning ? Math.min(scale, 1.25) : clamp(2 * scale, 2, 3);
    for (const { index, painter } of this.surfaces) {
      painter.paintStill(context, (this.stage.angles[index] ??= painter.data.angle), density);
    }
  }

  paint() {
    const { marks, lines } = this.stage.frame;
    const context = this.context(this.canvas);
    context.save();
    context.resetTransform();
    context.drawImage(this.backdrop, 0, 0);
    context.restore();
    paintMarks(context, marks, this.left, this.right);
    for (const { index, painter } of this.surfaces) painter.paintLines(context, lines[index]);
  }

  repaint(turning = false) {
    this.paintStill(this.scale, turning);
    this.paint();
  }

  turn(across, down) {
    for (const { index } of this.surfaces) {
      const [azimuth, elevation] = this.stage.angles[index];
      this.stage.angles[index] = [azimuth - across, clamp(elevation + down, 0, 90)];
    }
    this.repaint(true);
    this.settleIn(150);
  }

  settleIn(ms) {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.repaint(), ms);
  }

  pressed(event) {
    const turns = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -6], ArrowDown: [0, 6] };
    if (!turns[event.key]) return;
    event.preventDefault();
    event.stopPropagation(); // or Jupyter would move to another cell
    this.turn(...turns[event.key]);
  }

  grabbed(event) {
    if (event.button !== 0) return;
    const screen = this.canvas.getBoundingClientRect();
    const place = ({ clientX, clientY }) => [
      this.left + ((clientX - screen.left) / screen.width) * (this.right - this.left),
      ((screen.bottom - clientY) / screen.height) * this.height,
    ];
    const shares = (at, box) => at.map((part, side) => (part - box[side]) / box[side + 2]);
    let last = place(event);
    const handle = this.handles.find(({ box }) =>
      shares(last, box).every((share) => share > -0.03 && share < 1.03),
    );
    if (!handle && !this.surfaces.length) return;
    const moved = (move) => {
      const at = place(move);
      if (handle) {
        shares(at, handle.box).forEach((share, side) => {
          const [name, [low, high]] = [handle.controls[side], handle.limits[side]];
          if (name) this.stage.onDrag(name, low + clamp(share, 0, 1) * (high - low));
        });
      } else this.turn(0.6 * (at[0] - last[0]), 0.4 * (last[1] - at[1]));
      last = at;
    };
    this.canvas.setPointerCapture(event.pointerId);
    this.canvas.onpointermove = oncePerRefresh(moved);
    this.canvas.onlostpointercapture = () => {
      this.canvas.onpointermove = null;
      if (!handle) requestAnimationFrame(() => this.settleIn(0));
    };
    if (handle) moved(event);
  }
}

class Stage {
  // `onDrag(name, value)` is told where a handle is dragged to. Without it, handles are off.
  constructor(parent, onDrag) {
    this.onDrag = onDrag;
    this.root = element("div", "gd-stage", parent);
    this.figure = element("div", "gd-figure", this.root);
    this.verdict = element("div", "gd-verdict", this.root);
    this.verdict.role = "status";
    this.panels = [];
    this.angles = []; // kept here, so that they outlast a change of scene
    this.resizes = new ResizeObserver((entries) => {
      for (const { target } of entries) target === this.figure ? this.fit() : this.holdHeight();
    });
    for (const part of [this.figure, this.verdict]) this.resizes.observe(part);
  }

  show(frame, still) {
    this.latest = frame;
    const images = "error" in frame ? null : decoding([...still.marks, ...frame.marks]);
    if (images) return images.then(() => this.latest === frame && this.show(frame, still));
    this.say(frame.error ?? frame.verdict, "error" in frame);
    if ("error" in frame) return;
    this.frame = frame;
    if (still !== this.still) {
      this.still = still;
      this.figure.replaceChildren();
      this.figure.style.setProperty("--aspect", still.size[0] / still.size[1]);
      this.panels = still.cuts.slice(1).map((right, i) => new Panel(this, still.cuts[i], right));
      this.fit();
    } else for (const panel of this.panels) if (panel.scale) panel.paint();
  }

  // A verdict that has needed more lines at this width keeps them, or the controls would hop about.
  holdHeight() {
    const { style, clientWidth } = this.verdict;
    if (clientWidth !== this.heldWidth) style.removeProperty("--tallest");
    this.heldWidth = clientWidth;
    if (this.root.matches(".gd-failed")) return;
    style.setProperty("--tallest", getComputedStyle(this.verdict).height);
  }

  say(text, isError) {
    this.root.classList.toggle("gd-failed", isError);
    if (this.verdict.textContent !== text) this.verdict.textContent = text;
  }

  // Gives each canvas one pixel for each pixel of the screen.
  fit() {
    for (const panel of this.panels) {
      const width = panel.canvas.getBoundingClientRect().width * devicePixelRatio;
      const scale = Math.round(width) / (panel.right - panel.left);
      if (!scale || scale === panel.scale) continue;
      panel.paintStill(scale);
      panel.paint();
    }
  }

  resetAngles() {
    this.angles = [];
    for (const panel of this.panels) if (panel.surfaces.length) panel.repaint();
  }
}
