"""The two ways in, pip and conda, ask for the same things."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
# conda-forge's plain matplotlib and nbconvert add Qt and pandoc; its playwright is for Node.js.
CONDA_NAMES = {
    "matplotlib": "matplotlib-base",
    "nbconvert": "nbconvert-core",
    "playwright": "playwright-python",
}
NOT_ON_CONDA_FORGE = ("axe-playwright-python",)


def conda_spelling(requirement):
    name, sign, version = requirement.partition(">=")
    return CONDA_NAMES.get(name, name) + sign + version


def test_environment_yml_has_the_packages_and_bounds_of_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    pip_only = [name for name in wanted if name.startswith(NOT_ON_CONDA_FORGE)]
    wanted = [name for name in wanted if name not in pip_only]
    *packages, from_pip = environment["dependencies"]

    assert sorted(packages) == sorted(
        ["python" + project["requires-python"], "pip", *map(conda_spelling, wanted)]
    )
    assert from_pip == {"pip": ["--editable .", *pip_only]}
    assert environment["channels"] == ["conda-forge", "nodefaults"]
