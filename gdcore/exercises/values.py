"""Exercises whose answer is a number or a few numbers."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from gdcore.exercises.feedback import Feedback, not_attempted
from gdcore.exercises.numeric import as_numbers, has_blank, show

LARGEST = 1e100  # so that a judge can square an answer


class NotYet(Exception):
    """Raised by a judge, with what the learner should hear and the mistake's name if it has one."""

    def __init__(self, message: str, mistake: str | None = None) -> None:
        super().__init__(message)
        self.mistake = mistake


@dataclass(frozen=True)
class Value:
    """Change a number. `judge` takes the numbers, then returns its praise or raises NotYet."""

    name: str
    judge: Callable[..., Any]
    _: KW_ONLY
    given: Any  # what the cell holds at first: a number, a blank, or a tuple of these

    def check(self, answer: object) -> Feedback:
        if has_blank(answer):
            return not_attempted()
        numbers, count = as_numbers(answer), np.size(self.given)
        if numbers is None or numbers.size != count:
            wanted = "one number" if count == 1 else f"{count} numbers"
            return Feedback("not yet", f"The answer should be {wanted}, but it is {show(answer)}.")
        if np.array_equal(numbers, self.given):
            return not_attempted("Change what the cell gives you and run it again.")
        if not np.all(np.abs(numbers) < LARGEST):
            return Feedback("not yet", f"Use numbers of an ordinary size, not {show(answer)}.")
        try:
            return self.verdict(numbers.ravel().tolist())
        except NotYet as reason:
            return Feedback("not yet", str(reason), mistake=reason.mistake)

    def verdict(self, numbers: list[float]) -> Feedback:
        return Feedback("right", self.judge(*numbers))


@dataclass(frozen=True, kw_only=True)
class Challenge(Value):
    """`judge` returns a score, and lower is better. Par is what `par_answer` scores."""

    par_answer: tuple[float, ...]
    unit: str = "steps"

    def verdict(self, numbers: list[float]) -> Feedback:
        score, par = self.judge(*numbers), self.judge(*self.par_answer)
        message = f"Your score ({self.unit}) is {score:g}; par is {par:g}."
        if score > par:
            return Feedback("not yet", f"{message} Lower is better: keep going.", score=score)
        praise = "You beat par!" if score < par else "You made par."
        return Feedback("right", f"{message} {praise}", score=score)


def require_positive(symbol: str, value: float) -> None:
    if value <= 0:
        raise NotYet(f"{symbol} must be greater than 0, but it is {value:g}.")
