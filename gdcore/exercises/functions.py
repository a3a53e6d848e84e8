"""Exercises whose answer is a function: it is run beside the course's own, on several inputs."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from copy import copy, deepcopy
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from gdcore.exercises import diagnosis
from gdcore.exercises.diagnosis import Call, Diagnosis, report
from gdcore.exercises.errors import explain, is_about_a_blank
from gdcore.exercises.feedback import Feedback, not_attempted
from gdcore.exercises.guard import Stopped, run_with_limits
from gdcore.exercises.inspection import instructions, unused_arguments
from gdcore.exercises.numeric import TOLERANCE, agree, has_blank, has_changed

RANDOM_INPUTS = 12
STEPS_COMPARED = 6
STEPS_REQUIRED = 500  # a rule that ends sooner could end in the middle of a lab's run
KEEP_YIELDING = "Your rule stops. It should yield a new θ for as long as it is asked."

Inputs = tuple[Any, ...]


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer. Code that returns the same as `variant` is given `advice`."""

    name: str
    advice: str
    variant: Callable[..., Any]
    ignores: str = ""  # an argument: code that never reads it has this mistake, even if it fails


@dataclass(frozen=True)
class Function:
    """Write a function or, when the cell starts with a `bug`, fix one."""

    name: str
    reference: Callable[..., Any]
    _: KW_ONLY
    example: Inputs  # small enough to work by hand
    inputs: Callable[[np.random.Generator], Inputs]
    edge_cases: Sequence[Inputs] = ()  # inputs that chance would miss
    also_right: Sequence[Callable[..., Any]] = ()  # right answers whose results differ
    mistakes: Sequence[Mistake] = ()
    bug: Mistake | None = None  # its variant is the very code in the cell
    unneeded: Sequence[str] = ()  # arguments that a right answer may ignore
    tolerance: float = TOLERANCE

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @cached_property
    def cases(self) -> list[tuple[Inputs, list[Any]]]:
        """Each input, with the right results for it."""
        random = np.random.default_rng(0)
        drawn = [self.inputs(random) for _ in range(RANDOM_INPUTS)]
        cases = []
        for inputs in [self.example, *self.edge_cases, *drawn]:
            if not isinstance(inputs, tuple | list):
                raise TypeError(f"Each input of {self.name!r} must be a tuple, such as (x,).")
            if len(inputs) > len(self.parameters):
                raise TypeError(f"The reference needs a named argument for each of {inputs}.")
            results = [self.run(f, deepcopy(inputs)) for f in [self.reference, *self.also_right]]
            if not agree(results[0], results[0]):  # nothing would agree with None or nan
                raise ValueError(f"The reference must return numbers, but does not for {inputs}.")
            cases.append((inputs, results))
        return cases

    @cached_property
    def size(self) -> float:
        """How large the results are, if they are small, so that 0 does not pass for 1e-9."""
        largest = max(np.max(np.abs(results[0]), initial=0) for _, results in self.cases)
        return min(largest, 1)

    def agree(self, actual: Any, expected: Any) -> bool:
        return agree(actual, expected, self.tolerance, self.size)

    def run(self, function: Callable[..., Any], inputs: Inputs) -> Any:
        return function(*inputs)

    def check(self, answer: object) -> Feedback:
        if answer is ...:
            return not_attempted()
        if not callable(answer):
            advice = "Give check the function itself: its name, with no brackets after it."
            return Feedback("not yet", advice)
        if self.bug and instructions(answer) == instructions(self.bug.variant):
            return not_attempted("The bug is still there. Fix it and run the cell again.")
        calls = []
        for inputs, results in self.cases:
            calls.append(call := self.call(answer, inputs, results))
            if has_blank(call.outcome.value) or is_about_a_blank(call.outcome.error):
                return not_attempted()
            if fault := self.fault(call):
                return report(call, *fault)
        for call in calls:
            if not call.is_right:
                return report(call, *self.diagnose(call, calls))
        return Feedback("right", f"Your function gave the right result on {len(calls)} inputs.")

    def call(self, answer: Callable[..., Any], inputs: Inputs, results: list[Any]) -> Call:
        copies = deepcopy(inputs)
        outcome = run_with_limits(lambda: self.run(answer, copies))
        is_right = any(self.agree(outcome.value, result) for result in results)
        arguments = dict(zip(self.parameters, inputs, strict=False))  # some may have defaults
        changed = [
            name
            for (name, before), after in zip(arguments.items(), copies, strict=True)
            if isinstance(before, np.ndarray) and has_changed(before, after)
        ]
        return Call(answer, arguments, results[0], outcome, is_right, changed)

    def fault(self, call: Call) -> Diagnosis | None:
        if isinstance(call.outcome.error, ValueError):  # as from shapes that do not fit
            unused = unused_arguments(call.function).values()
            for mistake in self.mistakes:
                if mistake.ignores in unused:
                    return mistake.name, mistake.advice
        return diagnosis.fault_in(call)

    def diagnose(self, failed: Call, calls: list[Call]) -> Diagnosis:
        """Name the mistake that gives the learner's result on every input, if there is one."""

        def matches(results: Iterator[Any]) -> bool:
            pairs = zip(calls, results, strict=True)
            return all(self.agree(call.outcome.value, result) for call, result in pairs)

        for mistake in filter(None, [self.bug, *self.mistakes]):
            if matches(self.run(mistake.variant, deepcopy(inputs)) for inputs, _ in self.cases):
                return mistake.name, mistake.advice
        for general, change in diagnosis.GENERAL_MISTAKES.items():
            if matches(change(np.array(call.expected, dtype=float)) for call in calls):
                return general
        note = diagnosis.note_on_other_cells(failed)
        for place, name in unused_arguments(failed.function).items():
            if place < len(calls[-1].arguments) and self.parameters[place] not in self.unneeded:
                advice = f"The result depends on {name}, which you never use. {note}"
                return "argument not used", advice.strip()
        return None, f"{note} {diagnosis.clue(failed, calls)}".strip()


class Rule(Function):
    """Write an update rule: a generator, compared on its first few steps."""

    def run(self, function: Callable[..., Any], inputs: Inputs, count: int = STEPS_COMPARED) -> Any:
        steps = function(*inputs)
        if not isinstance(steps, Iterator):
            return None
        return [copy(theta) for theta in islice(steps, count)]  # a rule may reuse its array

    def fault(self, call: Call) -> Diagnosis | None:
        steps, error = call.outcome.value, call.outcome.error
        if isinstance(error, Stopped):
            return "no end", f"Your rule was stopped because {error}. Is yield inside the loop?"
        if error is not None:
            return super().fault(call)
        if steps is None or any(theta is None for theta in steps):
            return "forgotten yield", "A rule gives each new θ with the line `yield theta`."
        if len(steps) < STEPS_COMPARED:
            return "rule ends early", KEEP_YIELDING
        if not call.is_right and agree(steps[0], list(call.arguments.values())[1], tolerance=0):
            return "no first step", "The first θ that you yield is the start. Move, then yield."
        return super().fault(call)

    def check(self, answer: Any) -> Feedback:
        feedback = super().check(answer)
        if feedback:
            inputs = deepcopy(self.example)
            longer = run_with_limits(lambda: self.run(answer, inputs, STEPS_REQUIRED))
            if isinstance(longer.error, Exception):
                return Feedback("not yet", f"A later step fails. {explain(longer.error, {})}")
            if longer.error is None and len(longer.value) < STEPS_REQUIRED:
                return Feedback("not yet", KEEP_YIELDING, mistake="rule ends early")
        return feedback
