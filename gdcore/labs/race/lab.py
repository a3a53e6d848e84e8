"""The race: its controls, its picture and its table of results."""

import copy
from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from gdcore._numerics.inputs import as_point
from gdcore._numerics.wording import listed
from gdcore.labs.parts import style
from gdcore.labs.parts.arguments import check_rule, is_choice
from gdcore.labs.parts.framing import framed, goal_of, hold
from gdcore.labs.parts.rates import FAR
from gdcore.labs.parts.rule_names import RULES
from gdcore.labs.parts.views import padded
from gdcore.labs.race.picture import LOOKS, Paths, draw_board, lines_for, steps_drawn
from gdcore.labs.race.runs import (
    BUDGET,
    COST,
    ROAM,
    Attempt,
    Measure,
    attempts,
    fair_rate,
    measure_on,
)
from gdcore.labs.race.tracks import TRACKS
from gdcore.live import Lab, LogSlider, Scene
from gdcore.rules import UpdateRule

SHARES_SHOWN = 5e-5, 30  # the ends of the chart's axis; a curve that goes further runs off it
OFF_THE_CHART = 1e-30, 1e30  # a log axis has no place for 0 or infinity
FAINT_CURVE = 0.3  # the opacity of the rules that are not followed
FACTORS = [float(f"{factor:.3g}") for factor in np.logspace(-2, 1, 61)]  # the stops of "every α ×"


def race(
    rules: Mapping[str, UpdateRule] = RULES,
    landscape: Any = "Narrow valley",
    start: ArrayLike | None = None,
) -> Lab:
    """Race the course's six rules to a minimum, or your own `rules`, such as {"mine": my_rule}.

    `landscape` is a name from the menu, or your own formula, function, landscape or model.
    `start` is where to begin on it. On a `Network`, the rules race to a tenth of the first cost.
    """
    if not isinstance(rules, Mapping):
        raise TypeError('Give each rule a name, as in race({"mine": my_rule, "Adam": gd.adam}).')
    if not 1 <= len(rules) <= len(LOOKS):
        raise ValueError(f"The race takes 1 to {len(LOOKS)} rules, not {len(rules)}.")
    tracks, named = dict(TRACKS), is_choice(landscape, TRACKS, "landscape")
    if measure_on(landscape) is COST:
        network, landscape = copy.copy(landscape), "Your network"
        if start is not None:
            network.start = as_point(start, "start", network.dimensions)
        tracks[landscape] = network
    elif not named or start is not None:
        track, _ = framed(TRACKS[landscape] if named else landscape, start)
        goal_of(track)
        landscape = landscape if named else "Your landscape"
        tracks[landscape] = track
    rules = {str(name): rule for name, rule in rules.items()}
    for rule in rules.values():
        check_rule(rule)
    # The course's rules keep their looks from one race to the next.
    own = dict(zip(RULES, LOOKS, strict=False))
    spare = [look for look in LOOKS if look not in map(own.get, rules)]
    looks = {name: own.get(name) or spare.pop() for name in rules}
    only_ours = all(rule in RULES.values() for rule in rules.values())
    only_ours &= landscape in TRACKS or tracks[landscape].is_trusted
    times = LogSlider(1, FACTORS[0], FACTORS[-1], description="every α ×", step=0.05)

    def scene(landscape: str) -> Scene:
        f = tracks[landscape]
        if not f.is_trusted and f not in TRACKS.values():
            goal_of(f)  # a later cell may have moved it
        rates = [(rule, fair_rate(f, rule)) for rule in rules.values()]
        measure = measure_on(f)
        has_map = measure is not COST
        for rule, alpha in rates if has_map and f not in TRACKS.values() else ():
            (run,) = attempts(f, rule, [alpha])
            hold(f, run.path[run.left <= ROAM])
        titles = f"Share of the {measure.name} left", ""
        if has_map:
            figure, (ground, chart, board) = style.panels(
                landscape, *titles, widths=(1.05, 0.95, 1.08)
            )
            paths = Paths(ground, f, looks)
        else:
            figure, (chart, board) = style.panels(*titles, widths=(2, 1.08))
        style.log_scale(chart, "y")
        chart.set(xlim=padded(0, BUDGET, 0.03), ylim=SHARES_SHOWN)
        chart.axhline(measure.near, **style.GUIDE)
        style.label(chart, "step", "")
        curves, cells = lines_for(chart, looks), draw_board(board, looks)
        ready: dict[float, tuple[Attempt, ...]] = {}

        def runs_at(factor: float) -> tuple[Attempt, ...]:
            if factor not in ready:
                # The course's rules run the whole slider in little more time than one stop.
                ahead = FACTORS if ready and only_ours and has_map else []
                factors = np.array([factor, *ahead])
                by_rule = [attempts(f, rule, factors * alpha) for rule, alpha in rates]
                ready.clear()
                ready.update(zip(factors.tolist(), zip(*by_rule, strict=True), strict=True))
            return ready[factor]

        def update(step: int, factor: float, follow: str) -> str:
            runs = dict(zip(rules, runs_at(factor), strict=True))
            if has_map:
                paths.show(runs, step, follow or min(runs, key=lambda name: runs[name].rank))
            for name, run in runs.items():
                drawn = steps_drawn(run, step)
                curves[name].set_data(drawn, run.left[drawn].clip(*OFF_THE_CHART))
                curves[name].set_alpha(1 if follow in ("", name) else FAINT_CURVE)
                cells[name][0].set_text(style.number(run.alpha, 2))
                cells[name][1].set_text(result(run, step))
            return standings(runs, step, measure)

        alt = (
            f"{listed(list(rules))} racing on {f.name}: the {measure.name} left after each "
            "step, and a table of the steps that each needed."
        )
        return Scene(figure, update, alt=alt)

    controls = {
        "step": widgets.IntSlider(BUDGET, 0, BUDGET, description="step"),
        "factor": times,
        "landscape": widgets.Dropdown(options=list(tracks), value=landscape),
        "follow": widgets.Dropdown(options=[("the winner", ""), *zip(rules, rules, strict=True)]),
    }
    return Lab(scene, controls, fixed=only_ours)


def result(run: Attempt, step: int) -> str:
    if run.arrived <= step:
        return f"{run.arrived:.0f}"
    if run.gave_nan and step > run.last:
        return "gave NaN"
    if run.diverged and (step > run.last or step == BUDGET):
        return "diverged"
    return "not yet" if run.left[step] < FAR else "far away"


def standings(runs: dict[str, Attempt], step: int, measure: Measure) -> str:
    if step == 0:
        return "Every rule is at the start. Press Step or Play."
    arrivals = {name: run.arrived for name, run in runs.items() if run.arrived <= step}
    words = f"By step {step}, {len(arrivals)} of {len(runs)} arrived. "
    words += (
        f"A rule has arrived when it stays below {measure.near:.0%} of the starting {measure.name}."
    )
    if arrivals:
        best = min(arrivals.values())
        winners = listed([name for name in arrivals if arrivals[name] == best])
        words += f"\nFirst: {winners}, at step {best:.0f}."
    for name, run in runs.items():
        if run.gave_nan and step > run.last:
            gave = "arrived, and then gave" if name in arrivals else "gave"
            words += f"\n{name} {gave} NaN at step {run.last + 1}. Does it divide 0 by 0?"
    return words
