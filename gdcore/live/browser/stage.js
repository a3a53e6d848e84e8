// Shows one frame at a time: a canvas for each panel of the figure, and the verdict under them.

const LARGEST_SCALE = 1.5; // CSS pixels to a figure pixel
const SMALLEST_SCALE = 0.56; // below which the figure's text cannot be read
const PAGER_WIDTH = 26;
const SIDEWAYS = 12; // CSS pixels that a finger moves before it drags

function element(tag, className = "", parent = null) {
  const node = Object.assign(document.createElement(tag), { className });
  return parent?.appendChild(node) ?? node;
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
    [this.width, this.height] = [right - left, size[1]];
    this.surfaces = surfaces.flatMap((data, index) =>
      mine(data) ? [{ index, painter: new SurfacePainter(data) }] : [],
    );
    this.handles = handles.filter(mine);
    this.backdrop = document.createElement("canvas");
    this.canvas = element("canvas", "gd-panel", stage.figure);
    this.canvas.style.setProperty("--share", this.width / size[0]);
    this.canvas.style.aspectRatio = `${this.width} / ${this.height}`;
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
    const [across, up] = [canvas.width / this.width, canvas.height / this.height];
    context.setTransform(across, 0, 0, -up, -this.left * across, canvas.height);
    return context;
  }

  // `scale` is screen pixels to a figure pixel.
  paintStill(scale = this.scale, turning = false) {
    const size = {
      width: Math.round(this.width * scale),
      height: Math.round(this.height * scale),
    };
    if (scale !== this.scale) for (const c of [this.canvas, this.backdrop]) Object.assign(c, size);
    this.scale = scale;
    const context = this.context(this.backdrop);
    context.fillStyle = "white";
    context.fillRect(this.left - 1, -1, this.width + 2, this.height + 2);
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
    this.turn(...turns[event.key]);
  }

  grabbed(event) {
    if (event.button !== 0) return;
    const screen = this.canvas.getBoundingClientRect();
    const place = ({ clientX, clientY }) => [
      this.left + ((clientX - screen.left) / screen.width) * this.width,
      ((screen.bottom - clientY) / screen.height) * this.height,
    ];
    const shares = (at, box) => at.map((part, side) => (part - box[side]) / box[side + 2]);
    let last = place(event);
    const handle = this.handles.find(({ box }) =>
      shares(last, box).every((share) => share > -0.03 && share < 1.03),
    );
    if (!handle && !this.surfaces.length) return;
    // A finger that goes up or down is scrolling the page. One that taps or goes sideways is not.
    let meant = event.pointerType !== "touch";
    const moved = (move) => {
      meant ||= move.type === "pointerup" || Math.abs(move.clientX - event.clientX) > SIDEWAYS;
      if (!meant) return;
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
    this.stage.draggingBothWays = handle?.controls.every(Boolean);
    this.canvas.onpointermove = oncePerRefresh(moved);
    this.canvas.onpointerup = (lift) => meant || moved(lift);
    this.canvas.onlostpointercapture = () => {
      this.canvas.onpointermove = this.canvas.onpointerup = null;
      this.stage.draggingBothWays = false;
      if (!handle) requestAnimationFrame(() => this.settleIn(0));
    };
    if (handle) moved(event);
  }
}

// The panels in rows no wider than `width`, as flex-wrap would put them.
function wrapped(panels, width) {
  const rows = [];
  for (const panel of panels) {
    if (rows.length && widthOf(rows.at(-1)) + panel.width <= width) rows.at(-1).push(panel);
    else rows.push([panel]);
  }
  return rows;
}

const widthOf = (panels) => panels.reduce((sum, panel) => sum + panel.width, 0);

// The largest scale at which all panels fit. If that is too small to read, they take turns.
function arrangement(panels, width, height) {
  const tallest = height / panels[0].height;
  const fitted = (rows, across, count) =>
    Math.min(LARGEST_SCALE, across / Math.max(...rows.map(widthOf)), tallest / count);
  let scale = 0;
  for (let tried = LARGEST_SCALE; tried > SMALLEST_SCALE / 2; tried *= 0.98) {
    const rows = wrapped(panels, width / tried);
    scale = Math.max(scale, fitted(rows, width, rows.length));
  }
  const pages = wrapped(panels, (width - PAGER_WIDTH) / SMALLEST_SCALE);
  if (scale >= SMALLEST_SCALE || pages.length === 1) return { scale, pages: [panels] };
  return { scale: fitted(pages, width - PAGER_WIDTH, 1), pages };
}

class Stage {
  // `height()` is the most that it may take. `onDrag(name, value)` hears where a handle is dragged.
  constructor(parent, height, onDrag) {
    Object.assign(this, { height, onDrag });
    this.root = element("div", "gd-stage", parent);
    const card = element("div", "gd-card", this.root);
    this.figure = element("div", "gd-figure", card);
    this.pager = button("", () => this.showPage(this.page + 1), card, "gd-pager");
    this.pager.hidden = true;
    this.verdict = element("div", "gd-verdict", this.root);
    this.verdict.role = "status";
    this.panels = [];
    this.angles = []; // kept here, so that they outlast a change of scene
    this.page = 0;
    this.resizes = new ResizeObserver(() => this.holdHeight());
    this.resizes.observe(this.verdict);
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
      this.panels = still.cuts.slice(1).map((right, i) => new Panel(this, still.cuts[i], right));
      this.arrange();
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

  // Sizes the panels for the room, and gives each canvas one pixel for each pixel of the screen.
  arrange() {
    const width = this.root.clientWidth - 1; // it may have been rounded up
    if (width <= 0 || !this.panels.length) return;
    // A longer verdict alone is no reason to resize the picture in the middle of a drag.
    const room = [width, innerHeight, this.still.size, this.still.cuts].join();
    if (room !== this.room) this.figureHeight = this.height() - this.verdict.offsetHeight;
    this.room = room;
    const least = SMALLEST_SCALE * this.still.size[1];
    const { scale, pages } = arrangement(this.panels, width, Math.max(least, this.figureHeight));
    this.pages = pages;
    this.showPage(this.page);
    for (const panel of this.panels) {
      const pixels = Math.floor(panel.width * scale * devicePixelRatio);
      panel.canvas.style.width = `${pixels / devicePixelRatio}px`;
      if (pixels / panel.width === panel.scale) continue;
      panel.paintStill(pixels / panel.width);
      panel.paint();
    }
  }

  showPage(page) {
    const { pages, pager } = this;
    this.page = page % pages.length;
    for (const panel of this.panels) panel.canvas.hidden = !pages[this.page].includes(panel);
    pager.hidden = pages.length === 1;
    pager.textContent = `Next graph (${this.page + 1} of ${pages.length})`;
  }

  resetAngles() {
    this.angles = [];
    for (const panel of this.panels) if (panel.surfaces.length && panel.scale) panel.repaint();
  }

  close() {
    this.resizes.disconnect();
    this.figure.replaceChildren();
    Object.assign(this, { panels: [], pages: [], still: null, frame: null, latest: null });
  }
}
