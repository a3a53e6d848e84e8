"""Gradient descent, small enough to read.

Read the files here in this order:

rules.py       the update rules
descent.py     the loop that runs a rule
regression.py  the cost of a line
logistic.py    the cost of a classifier
network.py     a neural network, and backpropagation
calculus.py    slopes from a function's values
landscapes.py  functions to practise on
datasets.py    data to practise on
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gdcore import datasets, landscapes
from gdcore._numerics.fitting import Model, fit
from gdcore._numerics.landscape import Landscape, as_landscape
from gdcore._numerics.many import Runs, descend_many
from gdcore.calculus import derivative, directional_derivative, gradient, partial_derivative
from gdcore.descent import Run, decay, descend
from gdcore.logistic import Logistic
from gdcore.network import Network
from gdcore.regression import LeastSquares, standardise
from gdcore.rules import adagrad, adam, gradient_descent, momentum, nesterov, rmsprop

if TYPE_CHECKING:
    from gdcore.formulas import formula
    from gdcore.labs.plot import plot
    from gdcore.tables import read_table

__all__ = [
    "Landscape",
    "LeastSquares",
    "Logistic",
    "Model",
    "Network",
    "Run",
    "Runs",
    "adagrad",
    "adam",
    "as_landscape",
    "datasets",
    "decay",
    "derivative",
    "descend",
    "descend_many",
    "directional_derivative",
    "fit",
    "formula",
    "gradient",
    "gradient_descent",
    "landscapes",
    "momentum",
    "nesterov",
    "partial_derivative",
    "plot",
    "read_table",
    "rmsprop",
    "standardise",
]

# These need SymPy, matplotlib and pandas, which are slow to load.
_ON_DEMAND = {
    "formula": "gdcore.formulas",
    "plot": "gdcore.labs.plot",
    "read_table": "gdcore.tables",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'gdcore' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)


def __dir__() -> list[str]:
    return __all__
