"""Open JupyterLab on the first lesson. Jupyter's login and loopback defaults are left alone."""

from pathlib import Path
from urllib.parse import quote

from gdcore.classroom.errors import ClassroomError
from gdcore.classroom.lessons import shipped_lessons

# Any `jupyter lab` or JupyterHub server can be given these, to make dragging smoother.
SERVER_OPTIONS = [
    "--ServerApp.kernel_websocket_connection_class=gdcore.classroom.websocket.NoDelayConnection"
]


def split_arguments(arguments: list[str]) -> tuple[str | None, list[str]]:
    """Tell the folder, if one is named, from JupyterLab's options and their values."""
    from jupyterlab.labapp import LabApp

    folders, options = [], []
    value_expected = False
    for word in arguments:
        if word.startswith("-") or value_expected:
            options.append(word)
        else:
            folders.append(word)
        value_expected = (
            word.startswith("-") and "=" not in word and word.lstrip("-") not in LabApp.flags
        )
    if len(folders) > 1:
        raise ClassroomError(
            f'Name one folder. If its name has spaces, put it in quotes: "{" ".join(folders)}"'
        )
    return (folders[0] if folders else None), options


def launch(folder: Path, options: list[str]) -> None:
    """Serve `folder` until JupyterLab is shut down."""
    from jupyterlab.labapp import LabApp

    first_lesson = quote(shipped_lessons()[0].name)
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{first_lesson}",
            *SERVER_OPTIONS,
            *options,
        ]
    )
