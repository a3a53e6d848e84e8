"""The data that the lessons use. Sources and licences are in data/README.md."""

from pathlib import Path

import numpy as np

PENGUINS = Path(__file__).parent / "data" / "penguins.csv"


def thirteen_points() -> tuple[np.ndarray, np.ndarray]:
    """x and y of the thirteen points to which the course fits its first line."""
    x = [100, 80, 120, 75, 60, 43, 140, 132, 63, 55, 74, 44, 88]
    y = [120, 92, 143, 87, 60, 50, 167, 147, 80, 60, 90, 57, 99]
    return np.array(x, dtype=float), np.array(y, dtype=float)


def penguins() -> tuple[np.ndarray, np.ndarray]:
    """Flipper length in mm and body mass in g of the 342 Palmer penguins that have both."""
    columns = ("flipper_length_mm", "body_mass_g")
    table = np.genfromtxt(PENGUINS, delimiter=",", names=True, encoding="utf-8")
    flipper, mass = (table[column] for column in columns)
    measured = np.isfinite(flipper + mass)
    return flipper[measured], mass[measured]
