"""Exercises whose answer is a function: it is run beside the course's own, on several inputs."""

import copy
import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Any

import numpy as np

from gdcore.exercises.feedback import Feedback, not_attempted
from gdcore.exercises.guard import Outcome, Stopped, guarded
from gdcore.exercises.inspection import (
    borrowed_values,
    describe,
    instructions,
    is_unfilled,
    unused_arguments,
)
from gdcore.exercises.numeric import agree, as_numbers, show

RANDOM_INPUTS = 5
RULE_STEPS = 6

Inputs = tuple[Any, ...]
Diagnosis = tuple[str | None, str]  # the mistake's name, if it is known, and the advice

TRUNCATION = (
    "integer truncation",
    "The fractions are being lost. // and int() drop them, and so does storing a result in an "
    "array of whole numbers, or in a copy of one. Work in floats.",
)
BROADCAST = (
    "(m, m) broadcast",
    "An array of shape (m, 1) met one of shape (m,), and NumPy paired every entry with every "
    "other. Print the shapes on both sides of the subtraction.",
)


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer. Code that returns the same as `variant` is given `advice`."""

    name: str
    advice: str
    variant: Callable[..., Any]


@dataclass(frozen=True)
class Trial:
    """One call of the learner's function."""

    inputs: Inputs
    expected: Any
    outcome: Outcome
    changed: list[str]  # the arguments that it altered


@dataclass(frozen=True)
class Function:
    """Write a function or, when the cell starts with a `bug`, mend one."""

    name: str
    reference: Callable[..., Any]
    _: KW_ONLY
    example: Inputs  # small enough to work by hand; its arrays hold whole numbers, as floats
    inputs: Callable[[np.random.Generator], Inputs]
    edge_cases: Sequence[Inputs] = ()  # inputs that chance would miss
    mistakes: Sequence[Mistake] = ()
    bug: Mistake | None = None  # its variant is the very code in the cell
    unneeded: Sequence[str] = ()  # arguments that a right answer may ignore
    tolerance: float = 1e-6

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)[: len(self.example)]

    def call(self, function: Callable[..., Any], inputs: Inputs) -> Any:
        return function(*inputs)

    def check(self, answer: object) -> Feedback:
        if answer is ...:
            return not_attempted()
        if not callable(answer):
            advice = "Give check the function itself: its name, with no brackets after it."
            return Feedback("not yet", advice)
        if self.bug and instructions(answer) == instructions(self.bug.variant):
            return not_attempted("The bug is still there. Mend it and run the cell again.")

        random = np.random.default_rng(0)
        drawn = [self.inputs(random) for _ in range(RANDOM_INPUTS)]
        trials = []
        for inputs in [self.example, *self.edge_cases, *drawn]:
            trials.append(trial := self.attempt(answer, inputs))
            if is_unfilled(trial.outcome):
                return not_attempted()
            if fault := self.fault(trial):
                mistake, advice = fault
                if isinstance(trial.outcome.error, Exception):
                    advice = f"{advice} {borrowing(answer)}".rstrip()
                return self.report(trial, mistake, advice)
        for trial in trials:
            if not self.passes(trial):
                return self.report(trial, *self.diagnose(answer, trial, trials))

        whole = tuple(a.astype(int) if isinstance(a, np.ndarray) else a for a in self.example)
        trial = self.attempt(answer, whole)
        if not self.passes(trial):
            name, advice = TRUNCATION
            return self.report(trial, name, f"It works until it is given whole numbers. {advice}")
        return Feedback("right", f"Your function gave the right result on {len(trials)} inputs.")

    def attempt(self, answer: Callable[..., Any], inputs: Inputs) -> Trial:
        lent = copy.deepcopy(inputs)
        outcome = guarded(lambda: self.call(answer, lent))
        changed = [
            name
            for name, before, after in zip(self.parameters, inputs, lent, strict=True)
            if isinstance(before, np.ndarray) and not np.array_equal(before, after)
        ]
        return Trial(inputs, self.call(self.reference, inputs), outcome, changed)

    def passes(self, trial: Trial) -> bool:
        return agree(trial.outcome.value, trial.expected, self.tolerance)

    def fault(self, trial: Trial) -> Diagnosis | None:
        """What is wrong whatever the numbers are."""
        value, error = trial.outcome.value, trial.outcome.error
        if isinstance(error, Stopped):
            return "no end", f"Your code was stopped because {error}"
        if error is not None:
            return None, f"Your code raised {describe(error)}"
        if value is None:
            printing = " Printing a value does not return it." if trial.outcome.printed else ""
            advice = "Your function hands nothing back. Every way through it must end in return."
            return "forgotten return", advice + printing
        if inspect.isgenerator(value):
            return None, "Hand back the finished result with return. Only a rule uses yield."
        if trial.changed:
            return "argument changed in place", (
                f"Your function altered the caller's {trial.changed[0]}. On an array, -= and "
                "assigning to an element both overwrite the original. Build a new array instead."
            )
        if as_numbers(value) is None:
            return None, "Return a number, or a list or array of numbers with rows of one length."
        return None

    def diagnose(self, answer: object, failed: Trial, trials: list[Trial]) -> Diagnosis:
        """Name the mistake that accounts for every result, if there is one."""

        def always(result: Callable[[Trial], Any]) -> bool:
            return all(agree(t.outcome.value, result(t), self.tolerance) for t in trials)

        def explains(mistake: Mistake) -> bool:
            return always(lambda t: self.call(mistake.variant, copy.deepcopy(t.inputs)))

        for mistake in filter(explains, [*filter(None, [self.bug]), *self.mistakes]):
            return mistake.name, mistake.advice
        if always(lambda t: -np.array(t.expected, dtype=float)):
            return "wrong sign", "The size is right. Look at the order of each subtraction."
        if always(lambda t: np.floor(t.expected)) or always(lambda t: np.trunc(t.expected)):
            return TRUNCATION
        if always(lambda t: np.abs(t.expected)):
            return "sign lost", "The size is right, but the result can be negative."
        if np.shape(failed.expected) == (2,) and always(lambda t: t.expected[::-1]):
            return "swapped", "The right numbers, in the wrong order. The one for θ₀ comes first."
        if advice := borrowing(answer):
            return "value from another cell", advice
        if always(lambda t: trials[0].expected):
            return "fixed answer", "It gives one result whatever goes in. Use the arguments."
        shape, wanted = np.squeeze(failed.outcome.value).shape, np.squeeze(failed.expected).shape
        lengths = {len(a) for a in failed.inputs if np.ndim(a)}
        if len(wanted) < 2 and shape in {(m, m) for m in lengths}:
            return BROADCAST
        if isinstance(failed.expected, bool | np.bool) and not is_yes_or_no(failed.outcome.value):
            return None, "The result should be a single True or False."
        if shape != wanted:
            return None, f"The result should be {size(wanted)}, but yours is {size(shape)}."
        if not np.all(np.isfinite(np.array(failed.outcome.value, dtype=float))):
            return None, "nan and inf come from dividing by 0, or the root of a negative number."
        for place, name in unused_arguments(answer).items():
            if place < len(self.parameters) and self.parameters[place] not in self.unneeded:
                return "argument not used", f"The result depends on {name}, which you never use."
        return None, "Work this input through by hand, and find the line where your code differs."

    def report(self, trial: Trial, mistake: str | None, advice: str) -> Feedback:
        rows = [(name, show(a)) for name, a in zip(self.parameters, trial.inputs, strict=True)]
        rows.append(("expected", show(trial.expected)))
        if trial.outcome.error is None:
            rows.append(("yours", show(trial.outcome.value)))
        rows += [("printed", line[:100]) for line in trial.outcome.printed.splitlines()[:5]]
        width = max(len(label) for label, _ in rows)
        evidence = "\n".join(f"{label:>{width}}: {text}" for label, text in rows)
        return Feedback("not yet", advice, evidence, mistake)


class Rule(Function):
    """Write an update rule: a generator, compared on its first few steps."""

    def call(self, function: Callable[..., Any], inputs: Inputs) -> Any:
        steps = function(*inputs)
        if not isinstance(steps, Iterator):
            return None
        return [copy.deepcopy(theta) for theta in islice(steps, RULE_STEPS)]

    def fault(self, trial: Trial) -> Diagnosis | None:
        value, error = trial.outcome.value, trial.outcome.error
        if isinstance(error, Stopped):
            return "no end", f"Your rule was stopped because {error} Is yield inside the loop?"
        if error is None and (value is None or any(theta is None for theta in value)):
            return "forgotten yield", "A rule hands over each new θ with yield, not return."
        if error is None and len(value) < RULE_STEPS:
            return "rule ends early", "A rule goes on yielding for as long as it is asked."
        if error is None and agree(value[0], trial.inputs[1]):
            return "no first step", "The first θ that you yield is the start. Move, then yield."
        return super().fault(trial)


def borrowing(answer: object) -> str:
    """A name left over from the lesson, such as m, gives no error: only the wrong numbers."""
    names = " and ".join(borrowed_values(answer))
    return names and (
        f"Your function takes {names} from another cell, but the check brings its own data. "
        "Work everything out from the arguments."
    )


def is_yes_or_no(value: Any) -> bool:
    return agree(value, True) or agree(value, False)


def size(shape: tuple[int, ...]) -> str:
    if len(shape) > 1:
        return f"an array of shape {shape}"
    return f"{shape[0]} numbers" if shape else "one number"
