// A table or formula too wide for the screen scrolls by itself, so the keyboard must reach it.
const widths = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
const watchWidths = () => {
  widths.disconnect();
  for (const box of document.querySelectorAll(".table, .formula, .output")) widths.observe(box);
};
addEventListener("load", () => document.fonts.ready.then(watchWidths));
