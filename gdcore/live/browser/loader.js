// Starts a lab in a notebook. The script that draws it is fetched once for each page, because a
// browser never frees a module, and anywidget loads this one afresh for every widget.

const FIRST_ANSWER_MS = 2000;
const scripts = (globalThis.gdcoreScripts ??= {});

function post(model, message, buffers) {
  const id = Math.random();
  try {
    model.send({ ...message, id }, undefined, buffers);
  } catch {} // the kernel has been restarted: no answer comes, and the lab says what to do
  return id;
}

async function imported(source) {
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

function render({ model, el }) {
  const name = model.get("script_name");
  let lab, reminder, closed;
  const remind = (ms) => {
    reminder = setTimeout(() => {
      remind(2 * ms);
      post(model, { type: "unanswered" });
    }, ms);
  };
  const start = ({ LiveLab }) => {
    if (!closed) lab ??= new LiveLab(model, el, (...message) => post(model, ...message));
  };
  model.on("msg:custom", (answer) => {
    clearTimeout(reminder);
    if (answer.script) (scripts[name] ??= imported(answer.script)).then(start);
    else lab?.answered(answer);
  });
  if (scripts[name]) scripts[name].then(start);
  else post(model, { type: "script" });
  remind(FIRST_ANSWER_MS);
  return () => {
    clearTimeout(reminder);
    lab?.close();
    [lab, closed] = [null, true];
  };
}

export default { render };
