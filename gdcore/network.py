"""A neural network with one hidden layer, and backpropagation, which finds its gradient."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdcore._numerics import inputs
from gdcore._numerics.data import DataLandscape, with_ones
from gdcore._numerics.wording import counted, theta_names
from gdcore.logistic import cross_entropy, sigmoid

MAX_PARAMETERS = 10_000
MAX_ACTIVATIONS = 10_000_000  # examples × hidden units: 80 MB
AT_ONCE = 50_000  # activations, when there are many θ: few enough for the processor's cache

# X has one row for each of the m examples: a 1 for the biases, and then its features.
# θ is one point, or one in each row. So `.mT` stands for `.T`: it transposes each point's matrix.


def unpack(theta: np.ndarray, columns: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """W, which has a column of weights for each hidden unit; the output's weights v; its bias b."""
    units = (theta.shape[-1] - 1) // (columns + 1)
    W = theta[..., : columns * units].reshape(*theta.shape[:-1], columns, units)
    return W, theta[..., None, columns * units : -1], theta[..., -1:]


def forward(X: np.ndarray, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The activations a = tanh(XW), a column for each hidden unit, and the scores s = av + b."""
    W, v, b = unpack(theta, X.shape[1])
    z = (W.mT @ X.T).mT  # XW, stored so that each unit's numbers lie together, which is quicker
    a = np.tanh(z, out=z)  # z is not needed again, so a takes its memory
    return a, (a @ v.mT)[..., 0] + b


def backward(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, a: np.ndarray, scores: np.ndarray
) -> np.ndarray:
    """∇J by the chain rule, from the output back to the inputs. `ds` means ∂J/∂s, and so on."""
    _, v, _ = unpack(theta, X.shape[1])
    sign = 1 - 2 * y
    errors = sign * sigmoid(sign * scores)  # σ(s) − y, in a form that keeps a tiny error's digits
    ds = errors[..., None, :] / len(y)
    db = ds.sum(axis=-1)
    dv = ds @ a
    tanh_slopes = a * a
    np.subtract(1, tanh_slopes, out=tanh_slopes)
    # ∂J/∂z = ds × v × (1 − a²). v is the same for every example, so it waits until after the sum.
    dW = ((X.T * ds) @ tanh_slopes) * v
    weights = np.concatenate([dW, dv], axis=-2).reshape(theta[..., :-1].shape)
    return np.concatenate([weights, db], axis=-1)


def network_gradient(X: np.ndarray, y: np.ndarray, m: int, theta: np.ndarray) -> np.ndarray:
    return backward(X, y, theta, *forward(X, theta))


class Network(DataLandscape):
    """The cross-entropy of h(x) = σ(tanh(XW) v + b) on some data, as a landscape. y is 0 or 1."""

    _gradient_on = staticmethod(network_gradient)

    def __init__(self, x: ArrayLike, y: ArrayLike, hidden: int = 8, seed: int = 0) -> None:
        self._keep(x, y, has_labels=True)
        self.hidden, columns = inputs.as_count(hidden, "hidden", least=1), self._X.shape[1]
        _check_size(self.m, self.hidden, (columns + 1) * self.hidden + 1)
        # Dividing by √(number of inputs) keeps each unit's sum near 1 in size, where tanh is steep.
        random = np.random.default_rng(inputs.as_count(seed, "seed"))
        W = random.normal(size=columns * self.hidden) / np.sqrt(columns)
        v = random.normal(size=self.hidden) / np.sqrt(self.hidden)
        start = np.concatenate([W, v, [0]])
        size = f"{counted(self.hidden, 'hidden unit')} on {counted(self.m, 'point')}"
        super().__init__(
            partial(self._in_blocks, self._cross_entropy),
            partial(self._in_blocks, self._backward),
            name=f"a network of {size}",
            variables=theta_names(len(start)),
            start=start,
        )
        self._last_pass: tuple[Any, Any] = None, None

    def predict(self, theta: ArrayLike, x: ArrayLike | None = None) -> Any:
        """h(x), the probability of label 1, for the network's own x unless another is given."""
        theta, x = self._theta_and_x(theta, x)
        x = inputs.as_examples(x, len(self._names))
        _, scores = forward(with_ones(x.reshape(-1, x.shape[-1])), theta)
        return sigmoid(scores).reshape(x.shape[:-1])[()]

    def _cross_entropy(self, theta: np.ndarray) -> Any:
        return cross_entropy(self._forward(theta)[1], self.y)

    def _backward(self, theta: np.ndarray) -> np.ndarray:
        return backward(self._X, self.y, theta, *self._forward(theta))

    def _forward(self, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A run asks for J and then for ∇J at each θ. One forward pass serves both."""
        key, (last_key, result) = (theta.shape, theta.tobytes()), self._last_pass
        if key != last_key:
            result = forward(self._X, theta)
            self._last_pass = key, result
        return result

    def _in_blocks(self, function: Callable[[np.ndarray], Any], theta: np.ndarray) -> Any:
        """The function at one θ or many, without holding the activations of them all."""
        if theta.ndim == 1:
            return function(theta)
        rows, size = theta.reshape(-1, self.dimensions), 1 + AT_ONCE // (self.m * self.hidden)
        blocks = np.split(rows, range(size, len(rows), size))
        results = np.concatenate([function(block) for block in blocks])
        return results.reshape(theta.shape[:-1] + results.shape[1:])


def _check_size(m: int, hidden: int, parameters: int) -> None:
    if parameters > MAX_PARAMETERS or m * hidden > MAX_ACTIVATIONS:
        raise ValueError(
            f"This network is too large: it has {parameters:,} parameters, and examples × hidden "
            f"units is {m * hidden:,}. The limits are {MAX_PARAMETERS:,} and {MAX_ACTIVATIONS:,}."
        )
