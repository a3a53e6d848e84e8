// A button that sends one file to the kernel. Of a file over the limit it sends only the size,
// because Jupyter drops its connection to the kernel when a message is too large.

export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    const button = Object.assign(document.createElement("button"), {
      className: "jupyter-widgets jupyter-button widget-button",
      textContent: "Upload a file",
      onclick: () => input.click(),
    });
    input.addEventListener("change", async () => {
      const [file] = input.files;
      if (!file) return;
      const { name, size } = file;
      const content = size > model.get("limit") ? null : new DataView(await file.arrayBuffer());
      input.value = ""; // so that the same file can be chosen again, once it is mended
      model.set("value", { name, size, content, time: Date.now() });
      model.save_changes();
    });
    el.append(button, input);
  },
};
