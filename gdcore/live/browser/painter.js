// Paints the marks that recorder.py wrote down. The context's units are figure pixels, y up.

const FONT = 'system-ui, "Segoe UI", Roboto, "DejaVu Sans", sans-serif';

function outline({ points, codes }) {
  const path = new Path2D();
  const at = (i) => [points[2 * i] / 10, points[2 * i + 1] / 10];
  for (let i = 0; i < points.length / 2; i++) {
    const code = codes ? codes[i] : i ? "L" : "M";
    if (code === "M") path.moveTo(...at(i));
    else if (code === "L") path.lineTo(...at(i));
    else if (code === "Q") path.quadraticCurveTo(...at(i), ...at(++i));
    else if (code === "C") path.bezierCurveTo(...at(i), ...at(++i), ...at(++i));
    else path.closePath();
  }
  return path;
}

function paintShape(context, mark) {
  const { fill, stroke, width, dash, at = [0, 0] } = mark;
  const path = outline(mark);
  const lineJoin = width < 3 ? "bevel" : "round"; // as good on a thin line, and quicker
  if (fill) context.fillStyle = fill;
  if (stroke) {
    Object.assign(context, { strokeStyle: stroke, lineWidth: width, lineJoin });
    context.setLineDash(dash ?? []);
  }
  for (let i = 0; i < at.length; i += 2) {
    context.translate((at[i] - (at[i - 2] ?? 0)) / 10, (at[i + 1] - (at[i - 1] ?? 0)) / 10);
    if (fill) context.fill(path);
    if (stroke) context.stroke(path);
  }
}

function paintText(context, { text, at, room, size, align, angle, bold, fill }) {
  context.translate(at[0] / 10, at[1] / 10);
  context.scale(1, -1);
  context.rotate((-angle * Math.PI) / 180);
  context.font = `${bold ? "600 " : ""}${size}px ${FONT}`;
  context.fillStyle = fill;
  context.textAlign = ["left", "center", "right"][2 * align];
  context.fillText(text, align * room, 0, 1.05 * room + 1);
}

// A promise if any of these marks is an image that must be decoded before it can be painted.
function decoding(marks) {
  const images = marks.filter((mark) => mark.png && !mark.image);
  const decode = async (mark) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${mark.png}` });
    await image.decode();
    mark.image = image;
  };
  return images.length ? Promise.all(images.map(decode)) : null;
}

function paintImage(context, mark) {
  const [left, bottom, width, height] = mark.box;
  context.scale(1, -1);
  context.drawImage(mark.image, left, -bottom - height, width, height);
}

function span({ clip, text, at, room, size, angle }) {
  if (clip) return [clip[0], clip[0] + clip[2]];
  if (!text) return [-Infinity, Infinity];
  return [at[0] / 10 - size - (angle ? room : 0), at[0] / 10 + room + size];
}

// Only marks that can show between `left` and `right` are painted.
function paintMarks(context, marks, left, right) {
  for (const mark of marks) {
    const { clip } = mark;
    const [from, to] = span(mark);
    if (from > right || to < left) continue;
    context.save();
    if (clip) {
      context.beginPath();
      context.rect(...clip);
      context.clip();
    }
    if (mark.points) paintShape(context, mark);
    else if (mark.png) paintImage(context, mark);
    else paintText(context, mark);
    context.restore();
  }
}
