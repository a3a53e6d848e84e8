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
    import ipywidgets
    from IPython.display import display

    # Only the page knows what it can show, so the advice is there until the page removes it.
    # Without widgets it falls back to the plain text; without anywidget these styles never load.
    class Styles(anywidget.AnyWidget):
        _esm = "export default {};"
        _css = ".gd-ready { display: inline !important; } .gd-not-yet { display: none; }"

    Styles()
    line = ipywidgets.HTML(
        f'<span class="gd-ready" style="display: none">{READY}</span>'
        f'<span class="gd-not-yet">{escape(NOT_YET)}</span>'
    )
    display(line._repr_mimebundle_() | {"text/plain": NOT_YET}, raw=True)
