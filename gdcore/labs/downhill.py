"""A path down a surface in 3D, from a start that is dragged on the map beside it."""

from typing import Any

from numpy.typing import ArrayLike

import gdcore as gd
from gdcore._numerics.stepping import is_built_in
from gdcore.labs.parts import progress, sliders, style
from gdcore.labs.parts.framing import framed, hold
from gdcore.labs.parts.rates import gentle_rate
from gdcore.labs.parts.views import Terrain, map_and_surface
from gdcore.live import Handle, Lab, Scene
from gdcore.rules import UpdateRule

HILLS_ALPHA = 0.2


def downhill(
    f: Any = gd.landscapes.hills,
    start: ArrayLike | None = None,
    alpha: float | None = None,
    steps: int = 60,
    rule: UpdateRule = gd.gradient_descent,
) -> Lab:
    """Drag the start on a map, and see the path in 3D.

    `f` is a formula, function, landscape or model of two variables, and `start` is where to begin
    on it. `rule` takes `steps` steps. `alpha` is the first α, which by default is chosen to suit f.
    """
    on_hills = f is gd.landscapes.hills
    f, first = framed(f, start, dimensions=2)
    alpha = alpha or (HILLS_ALPHA if on_hills else gentle_rate(f, steps, rule))
    opening = gd.descend(f, first, alpha, rule=rule, steps=steps)
    if opening.status != "diverged":
        hold(f, opening.path)

    def scene() -> Scene:
        figure, views = map_and_surface(Terrain(f))

        def update(alpha: float, step: int, theta0: float, theta1: float) -> str:
            run = gd.descend(f, [theta0, theta1], alpha, rule=rule, steps=step)
            for view in views:
                view.show(run.path, run.costs)
            where = f"θ = {style.point(run.theta)} and J = {style.number(run.cost, 4)}"
            return f"{progress.when(run)}, {where}.\n{progress.outlook(run)}"

        alt = f"The path of a descent on {f.name}, on a contour map and on a 3D surface."
        handle = Handle(figure.axes[0], "theta0", "theta1", hint=": drag the start")
        return Scene(figure, update, alt=alt, handles=[handle])

    controls = {
        "alpha": sliders.rate(alpha, alpha / 50, alpha * 10),
        "step": sliders.step(steps),
        **sliders.position([f"start {name}" for name in f.variables], first, f.window),
    }
    return Lab(scene, controls, fixed=f.is_trusted and is_built_in(rule))
