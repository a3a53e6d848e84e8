// Which frames the reader is likely to want next. Each function gives keys that the cache lacks.

const REFRESH_MS = 1000 / 60;
const MOST_KEYS = 20; // in one request
const BATCH_MS = 40; // the kernel's time for one request from a moving slider
const [LEAD_MS, LEAD_STOPS] = [300, 6]; // how far frames are kept ahead of a moving slider
const AROUND_STOPS = 300; // each way along a slider at rest
const MOST_CHOICES = 6; // with the one on show, fewer than the stills that are kept

const keyWith = (control, state) => keyOf({ ...control.view.state, [control.name]: state });

// Nothing past the slider's ends.
function keyAt(slider, index) {
  if (index >= 0 && index < slider.count) return keyWith(slider, slider.stop(index));
}

// The stops that a moving slider will reach after the answer comes: one for each picture that the
// screen has time for. The kernel gets half of the time at most, since it may share a processor.
function keysOnward(slider, cache) {
  const [pace, way] = [Math.abs(slider.speed), Math.sign(slider.speed)]; // stops a ms
  const most = Math.min(MOST_KEYS, Math.ceil(BATCH_MS / cache.frameMs));
  const gap = Math.max(1, pace * Math.max(REFRESH_MS, 2 * cache.frameMs));
  const [first, lead] = [Math.floor(pace * cache.tripMs), Math.max(pace * LEAD_MS, LEAD_STOPS)];
  const keys = [];
  // Only a hole within `lead` is worth a request, but then the request is filled.
  for (let offset = first, due = first; offset < first + (keys.length ? 2 : 1) * lead; offset++) {
    const key = keyAt(slider, slider.index + way * offset);
    if (!key || keys.length === most) break;
    if (!cache.lacks(key)) due = offset + gap;
    else if (offset + 1 > due) {
      keys.push(key);
      due += gap;
    }
  }
  return keys;
}

// Outwards along the slider in use, and then one stop each way on the others.
function keysAround(inUse, sliders, cache) {
  const reach = Math.floor(Math.min(AROUND_STOPS, inUse.count, cache.room / 2));
  const outwards = Array.from({ length: reach }, (_, k) => [inUse, k + 1]);
  const keys = new Set();
  for (const [slider, distance] of [...outwards, ...sliders.map((other) => [other, 1])]) {
    for (const way of [1, -1]) {
      const key = keyAt(slider, slider.index + way * distance);
      if (key && cache.lacks(key)) keys.add(key);
    }
    if (keys.size >= MOST_KEYS) break;
  }
  return [...keys];
}

// A new choice can need a new figure, which is slow. So start while the reader is still choosing.
function keysOfChoices(control, cache) {
  const choices = control?.choices?.slice(0, MOST_CHOICES) ?? [];
  return choices.map((choice) => keyWith(control, choice)).filter((key) => cache.lacks(key));
}
