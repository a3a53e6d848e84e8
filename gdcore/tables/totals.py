"""Find the rows that are totals or averages of other rows, by their arithmetic.

In 1, 2, 3 the last number is a sum too. So a row counts only if ordinary data would be unlikely
to agree so well by chance.
"""

import math
import re
import warnings

import numpy as np
import pandas as pd

from .cells import as_text

MAX_FOOTER = 8  # rows of statistics at one end of the table
MAX_GROUP = 1_000  # rows under one subtotal
SAMPLE_ROWS = 50
DIGITS = 12  # that survive the rounding errors of a long sum
FOOTER_CHANCE = 1e-3  # the most that a footer may have
SUBTOTALS_CHANCE, GROUP_CHANCE = 1e-4, 0.1  # the most for all subtotals together, and for each
UNLABELLED_CHANCE = 1e-2  # that a row of data lacks the label that the others have
_TOTAL = re.compile(r"(?i)\b(grand |sub-?)?(totals?|sum|summe|gesamt)\b[ :：]*|[合总小]计")
_WORD_CHANCES = {_TOTAL: 1e-4, re.compile(r"(?i)\b(average|avg|mean)\b|平均值?"): 1e-3}  # in data


def summary_lines(cells: pd.DataFrame, table: pd.DataFrame) -> list[int]:
    """`cells` is the table as written and `table` as read. Both are indexed by line."""
    numbers = table[[name for name in table if table[name].dtype == float]]
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # for empty columns
        for rows in (numbers, numbers.iloc[::-1]):  # a total may also stand above its rows
            if lines := _footer(rows, cells) or _subtotals(rows, cells):
                return sorted(lines)
    return [table.index[-1]] if _ends_with_named_total(cells, table, numbers) else []


def _ends_with_named_total(cells: pd.DataFrame, table: pd.DataFrame, numbers: pd.DataFrame) -> bool:
    """A last row need not add up if its label spoils a column, or is Total and tops the rest."""
    name, label = next(iter(cells.iloc[-1].dropna().items()), ("", ""))
    word = next((word for word in _WORD_CHANCES if word.fullmatch(as_text(label))), None)
    if word is None or (cells[name] == label).sum() > 1:
        return False
    excess = (numbers.iloc[-1] - numbers.iloc[:-1].max()).dropna()
    return pd.isna(table[name].iloc[-1]) or (word is _TOTAL and (excess > 0).mean() > 0.5)


def _footer(numbers: pd.DataFrame, cells: pd.DataFrame) -> list[int]:
    """Rows near the end that are statistics of those above, if one is surely a sum or a mean."""
    far = numbers.iloc[: -MAX_FOOTER - SAMPLE_ROWS]
    far_sums, far_counts = np.reshape([_sum_and_count(far[name]) for name in far], (-1, 2)).T
    end = numbers.iloc[-MAX_FOOTER - SAMPLE_ROWS :]
    values, unit = end.to_numpy(), _units(end.iloc[: len(end) // 2 + 1])
    for start in range(len(end) - 1, max(1, len(end) - 1 - MAX_FOOTER), -1):
        footer = values[start:]
        sums = far_sums + np.nansum(values[:start], axis=0)
        counts = far_counts + np.sum(~np.isnan(values[:start]), axis=0)
        is_sum, is_mean = _agree(footer, sums, counts, unit)
        for row in np.flatnonzero(is_sum.any(axis=1) | _mostly(is_mean, footer)).tolist():
            if _chance(end.iloc[[*range(start), start + row]], cells, sums, counts) < FOOTER_CHANCE:
                agree = is_sum | is_mean | _is_statistic(footer, numbers.iloc[: -len(footer)], unit)
                alike = (agree | np.isnan(footer))[:, agree[row]].all(axis=1)
                size = np.cumprod(alike & agree.any(axis=1)).sum()  # of the unbroken run
                if size > row:
                    return list(end.index[start:][:size])
    return []


def _sum_and_count(column: pd.Series) -> tuple[float, int]:
    total = column.to_numpy().sum()  # far quicker than pandas, which first looks for gaps
    return (column.sum(), column.count()) if np.isnan(total) else (total, len(column))


def _is_statistic(rows: np.ndarray, data: pd.DataFrame, unit: np.ndarray) -> np.ndarray:
    known = [data.min(), data.max(), data.median(), data.count(), data.std(), data.std(ddof=0)]
    return np.any([abs(rows - value.to_numpy()) <= unit / 2 for value in known], axis=0)


def _subtotals(numbers: pd.DataFrame, cells: pd.DataFrame) -> list[int]:
    """Rows that each sum up the rows since the one before. They are judged together."""
    chances: dict[int, float] = {}
    unit = _units(numbers.iloc[:SAMPLE_ROWS])
    while True:
        rows = numbers.iloc[:MAX_GROUP].to_numpy()
        sums, counts = np.nancumsum(rows, axis=0), np.cumsum(~np.isnan(rows), axis=0)
        is_sum, _ = _agree(rows[2:], sums[1:-1], counts[1:-1], unit)
        for size in 2 + np.flatnonzero(_mostly(is_sum, rows[2:])):
            chance = _chance(numbers.iloc[: size + 1], cells, sums[size - 1], counts[size - 1])
            if size * chance < GROUP_CHANCE:  # any row of the group might have agreed by luck
                chances[numbers.index[int(size)]] = size * chance
                numbers = numbers.iloc[size + 1 :]
                break
        else:
            return list(chances) if np.prod(list(chances.values())) < SUBTOTALS_CHANCE else []


def _agree(rows: np.ndarray, sums: np.ndarray, counts: np.ndarray, unit: np.ndarray) -> np.ndarray:
    """Which cells are the sum, and which the mean, allowing for the rounding of each term."""
    unit = np.maximum(unit, abs(rows) * 10.0**-DIGITS)
    is_sum = (abs(rows - sums) < unit * np.sqrt(counts) / 2) & (rows != 0)
    return np.array([is_sum, abs(rows - sums / counts) <= unit / 2])


def _mostly(agree: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return agree.any(axis=-1) & (2 * agree.sum(axis=-1) >= (abs(rows) > 0).sum(axis=-1))


def _chance(rows: pd.DataFrame, cells: pd.DataFrame, sums: np.ndarray, counts: np.ndarray) -> float:
    """Roughly how likely the last of the rows is to agree this well, if it is ordinary data."""
    group, row = rows.to_numpy()[:-1], rows.to_numpy()[-1]
    is_sum, is_mean = _agree(row, sums, counts, _units(rows.iloc[:-1]))
    telling = np.flatnonzero((is_sum | is_mean) & ~(group == row).any(axis=0) & (counts > 1))
    errors = abs(row - np.where(is_sum, sums, sums / counts))
    chances = [_cell_chance(row[i], errors[i], group[:, i], is_sum[i]) for i in telling]
    # Columns that follow from one another, as y = 2x does from x, are one piece of evidence.
    in_step = len(chances) > 1 and np.allclose(abs(np.corrcoef(group[:, telling].T)), 1)
    chance = max(chances) if in_step else np.prod(chances)
    # Some columns, such as ratios, need not add up. But any of them might have by luck.
    mismatches = np.sum(~is_sum & ~is_mean & ~np.isnan(row))
    chance *= min(math.comb(len(chances) + mismatches, mismatches), 10**DIGITS) ** 2
    return chance * _label_chance(rows, cells)


def _label_chance(rows: pd.DataFrame, cells: pd.DataFrame) -> float:
    """How likely ordinary data are to be labelled like the last of the rows."""
    written = cells.loc[rows.index[-SAMPLE_ROWS:]].to_numpy(object)
    above, last = written[:-1], written[-1]
    for word, chance in _WORD_CHANCES.items():
        if word.search(str(last.tolist())) and not word.search(str(above.tolist())):
            return chance
    is_label = [place == 0 or name not in rows for place, name in enumerate(cells)]
    lacks_label = is_label & pd.isna(last) & pd.notna(above).all(axis=0)
    return UNLABELLED_CHANCE if lacks_label.any() else 1


def _cell_chance(value: float, error: float, terms: np.ndarray, is_sum: bool) -> float:
    """How closely the value agrees, as a share of the room that it had to differ."""
    terms = terms[~np.isnan(terms)]
    if len(terms) < 2:
        return 1
    step, (before, last) = _step(np.append(terms, value)), terms[-2:]
    # A value that carries on a straight line or a doubling is no surprise.
    room = np.nanmin(abs(value - np.array([2 * last - before, last * last / before])))
    if is_sum:  # few data are far above all the rest
        room, rarity = min(room, *abs(value - terms)), min(1, abs(terms / value).max()) ** 3
    else:  # or have more digits than the rest
        room, rarity = min(room, terms.std() / 2), step / _step(terms)
    return min(1, (2 * error + step) / room * rarity)


def _units(rows: pd.DataFrame) -> np.ndarray:
    """What the numbers in each column seem to have been rounded to."""
    return np.fmin(1, [_step(column) for column in rows.to_numpy().T])


def _step(values: np.ndarray) -> float:
    """The largest number of which the values are all multiples: 0.05 for 1.25 and 3.1."""
    values = np.nan_to_num(values)
    tick = 10.0 ** (np.ceil(np.log10(abs(values).max())) - DIGITS)
    return tick * np.gcd.reduce(np.rint(values / tick).astype(np.int64))
