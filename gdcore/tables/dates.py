"""Recognise a column of dates, whichever way they are spelt."""

import re

import pandas as pd

from .errors import quote

_DATE = re.compile(r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?[- ]\w+[- ]\d{4}|\w+ \d\d?, \d{4})(.*)")
_TIMES = {0: "", 1: " %H:%M", 2: " %H:%M:%S"}  # by the number of colons
_YEAR_FIRST = ["%Y/%m/%d", "%Y.%m.%d"]
_MONTH_NAMED = ["%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"]
_DAY_FIRST = ["%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y", "%d/%m/%y"]
_MONTH_FIRST = ["%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"]


def read_dates(
    cells: pd.Series, name: str, dayfirst: bool | None, notes: list[str]
) -> pd.Series | None:
    """The dates, if every cell is one and there is only one way to read them."""
    known = cells.dropna()
    first = _DATE.fullmatch(known.iloc[0]) if len(known) else None
    if not first:
        return None
    days = _YEAR_FIRST + _MONTH_NAMED
    days += _DAY_FIRST * (dayfirst is not False) + _MONTH_FIRST * (dayfirst is not True)
    readings = []
    for spelling in ["ISO8601"] + [day + _TIMES.get(first[2].count(":"), "") for day in days]:
        try:
            readings.append(pd.to_datetime(cells, format=spelling))
        except ValueError:
            continue
    if any(not other.equals(readings[0]) for other in readings[1:]):
        notes.append(
            f"{quote(name)} was kept as text: {quote(first[0])} could have the day or the month "
            "first. Pass dayfirst=True or dayfirst=False to read it as dates."
        )
        return None
    return readings[0] if readings else None
