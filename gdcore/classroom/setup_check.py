"""Lesson 00's first cell: can this kernel and this page run the labs?"""

from html import escape
from importlib.util import find_spec

LAB_PACKAGES = ("matplotlib", "ipywidgets", "anywidget")
REOPEN = "close JupyterLab and open it with `python start.py` or `gdcore start`."
READY = "✓ Ready: Python and the sliders both work."
# Worded to be true in a saved notebook too, where nothing has been run yet.
NOT_YET = (
    "Python is ready. If this line does not turn into a tick when you run the cell, "
    f"this page cannot show sliders: {REOPEN}"
)


def check_setup() -> None:
    """Show a tick if the labs will work, or else a sentence that says what to do."""
    if missing := [name for name in LAB_PACKAGES if find_spec(name) is None]:
        print(f"The labs need {' and '.join(missing)}, which this kernel lacks: {REOPEN}")
        return

    import anywidget
    from IPython.display import display

    # Only the page knows whether it can show widgets, so the advice stays until a widget's styles
    # replace it. That widget is never displayed: reopened tomorrow, it would be "model not found".
    class Tick(anywidget.AnyWidget):
        _esm = "export default {};"
        _css = f'.gd-setup span {{ display: none; }} .gd-setup::after {{ content: "{READY}"; }}'

    Tick()
    html = f'<p class="gd-setup"><span>{escape(NOT_YET)}</span></p>'
    display({"text/html": html, "text/plain": NOT_YET}, raw=True)
