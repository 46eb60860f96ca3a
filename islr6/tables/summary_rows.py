"""Finding the rows that sum up other rows: totals, subtotals, means and standard deviations.

A row is a summary if its numbers equal such a statistic of a block of other rows, to the digits
that it shows, and luck would hardly give that. Small counts often add up by luck; a long column of
prices does not. The chances below are rough, and only their order of magnitude matters.

Beside totals stand rates, so a sum need not match in every column. Any other statistic must, and
even then the row is an observation if its labels are ordinary levels, as when gaps were filled in.
"""

import re
from collections.abc import Collection
from functools import cache, partial

import numpy as np
import pandas as pd

from islr6._core.inputs import Floats, listed
from islr6.tables.columns import FEW_LABELS

FALSE_ALARMS = 3e-4  # The chance, for one table, at which a match is taken to be no accident.
MOST_COLUMNS = 12  # A dozen settle it.
NEARBY = 100  # Blocks of up to so many rows are all tried. A longer one needs a visible start.
# A total that was not brought up to date fails the arithmetic, but may still give its name.
TOTAL = re.compile(r"(grand |sub-?)?totals? ?:?", re.IGNORECASE)
AVERAGE = re.compile(r"(sum|mean|average|median) ?:?", re.IGNORECASE)
# The rarer summaries, by their names in pandas. They are looked for only in the last row.
RARER = {"min": "minimum", "max": "maximum", "var": "variance", "sem": "standard error"}
RARER |= {"median": "median", "count": "count"}


def refuse_summary_rows(frame: pd.DataFrame, names: pd.Index, keep_rows: Collection[int]) -> None:
    """Refuse the first summary row. `frame` has row numbers for its index, and `names` its own."""
    text = frame.select_dtypes(exclude=["number", "boolean"])
    if names.dtype.kind != "i":
        text = text.assign(**{"": names})
    odd, breaks = _layout(frame, text)
    found: dict[int, str] = {}
    for _, column in text.select_dtypes(exclude="category").items():
        for label, count in (counts := column.value_counts()).items():
            total = TOTAL.fullmatch(label) and (count == 1 or len(counts) > FEW_LABELS)
            if total or (count == 1 and AVERAGE.fullmatch(label)):
                rows = np.flatnonzero(column == label).tolist()
                odd[rows] = True
                if total or rows[0] == len(frame) - 1:
                    found |= dict.fromkeys(rows, f"it is labelled {label!r}")
    numbers = frame.select_dtypes("number").dropna(axis=1, how="all")
    if len(frame) > 3 and numbers.shape[1]:
        with np.errstate(all="ignore"):  # An empty block gives NaN, which matches nothing.
            sums, averages = _by_arithmetic(numbers, odd, breaks)
        found |= sums | {row: averages[row] for row in _not_ordinary(text, list(averages))}
    if rows := sorted(row for row in found if frame.index[row] not in keep_rows):
        all_rows = frame.index[rows].tolist()
        raise ValueError(
            f"Row {all_rows[0]} looks like a total or summary: {found[rows[0]]}. Delete it, and "
            f"any rows like it. If it is an observation, pass keep_rows={[*keep_rows, *all_rows]}."
        )


def _layout(frame: pd.DataFrame, text: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Which rows stand out by a gap, a rare label or an empty line, and where groups begin."""
    gaps = text.isna().to_numpy(bool)
    odd = gaps[:, gaps.mean(axis=0) < 0.4].any(axis=1)
    begins = np.diff(frame.index, prepend=frame.index[0]) > 1
    odd |= begins
    for _, column in text.items():
        codes, labels = pd.factorize(column, use_na_sentinel=False)
        if 2 * len(labels) > len(codes):  # Among shop 1, shop 2, ... the wording stands out.
            wording = labels.astype(str).str.replace(r"\d+", "", regex=True)
            codes = pd.factorize(wording, use_na_sentinel=False)[0][codes]
        counts = np.bincount(codes)[codes]
        odd |= counts <= max(np.median(counts) / 5, np.median(counts) > 1)
        changes = np.diff(codes, prepend=codes[0]) != 0
        if changes.mean() < 0.45:  # The rows are sorted into groups, which a lone label interrupts.
            begins |= changes
            odd |= np.append(changes[1:], True) & np.append(True, changes[1:])
    return odd, np.flatnonzero(begins | np.roll(odd, 1))


def _not_ordinary(text: pd.DataFrame, rows: list[int]) -> list[int]:
    """Those of `rows` that have no label, or one that is borne mostly by these rows."""
    marked = text.iloc[rows].isna().all(axis=1).to_numpy()
    for _, column in text.items() if rows else ():
        codes = pd.factorize(column, use_na_sentinel=False)[0]
        here, in_all = (np.bincount(each)[codes[rows]] for each in (codes[rows], codes))
        marked = marked | (here > np.minimum(in_all / 2, FEW_LABELS))
    return np.compress(marked, rows).tolist()


def _by_arithmetic(numbers: pd.DataFrame, odd: np.ndarray, breaks: np.ndarray) -> tuple[dict, dict]:
    """The rows that are sums, and those that are another statistic, each with its evidence."""
    n, sample = len(numbers), numbers.iloc[:: len(numbers) // 500 + 1]
    # Columns that vary most come first. Constants, counters and multiples are no evidence.
    variety = sample.nunique().to_numpy()
    uneven = (variety > 1) & (np.ptp(np.diff(sample.to_numpy(float), axis=0), axis=0) != 0)
    unit_free = (sample.bfill().iloc[0] + sample.mean()) / sample.std()
    uneven &= ~unit_free.round(9).duplicated().to_numpy()
    in_last_row = numbers.iloc[-1].notna().to_numpy()
    useful = [j for j in np.argsort(-variety, kind="stable") if uneven[j]]
    at_foot = [j for j in useful if in_last_row[j]][: MOST_COLUMNS // 2]
    chosen = sorted(list(dict.fromkeys(at_foot + useful))[:MOST_COLUMNS])
    if not chosen:
        return {}, {}
    table, every_column = _Sums(numbers.iloc[:, chosen]), cache(partial(_Sums, numbers))
    distance = np.argsort(np.nansum(abs(table.values - table.centre) / table.spread, axis=1))
    marked = np.flatnonzero(odd)
    last = np.flatnonzero(~np.isnan(table.values).all(axis=1))[-1]  # Notes may follow it.
    ends = {*range(n)[:2], *range(last + 1)[-6:]}
    suspects = sorted({*ends, *marked[:10], *marked[-10:], *distance[:3], *distance[-10:]})
    sums, averages = {}, {}
    for row in suspects:
        # The more rows there are like this one, the more chances luck has had.
        rivals = {0: 0.5, last: 0.25}.get(row, n) * (max(odd.mean() / 5, 0.002) if odd[row] else 1)
        search = row, row in ends, breaks, np.array(suspects), FALSE_ALARMS / rivals
        if "sum" in (matches := table.matches(*search)):
            where = listed(numbers.columns[chosen][matches["sum"]], most=3)
            sums[row] = f"in {where} it is the sum of other rows"
        elif matches and (matches := every_column().matches(*search)):
            averages[row] = f"in every number it is the {next(iter(matches))} of other rows"
    return sums, averages


class _Sums:
    """Running sums, from which any block's total, mean and SD follow by one subtraction."""

    def __init__(self, numbers: pd.DataFrame) -> None:
        values = numbers.replace([np.inf, -np.inf], np.nan).to_numpy(float)
        self.values, known = values, ~np.isnan(values)
        lower, self.centre, upper = np.nanpercentile(values, [25, 50, 75], axis=0)
        self.spread, self.width = np.nanstd(values, axis=0), 2 * (upper - lower)
        self.step = np.nanmedian(_last_digit(values[:: len(values) // 200 + 1]), axis=0)
        centred = np.nan_to_num(values - self.centre)
        terms = np.stack([known, known & (values != 0), centred, centred**2], axis=1)
        self.running = np.zeros((len(terms) + 1, *terms.shape[1:]))
        terms.cumsum(axis=0, out=self.running[1:])

    def matches(
        self, row: int, at_end: bool, breaks: np.ndarray, suspects: np.ndarray, limit: float
    ) -> dict[str, np.ndarray]:
        """Each statistic whose chance of matching by luck is under `limit`, with its columns."""
        blocks, tries = self._blocks(row, breaks, suspects)
        count, nonzero, centred, squares = blocks.transpose(1, 0, 2)
        count = np.where(count > 1, count, np.nan)
        scatter = abs(squares - centred**2 / count)
        cell, others = self.values[row], np.delete(np.arange(len(self.values)), row)
        digit, sample = _last_digit(cell), self.values[others[:: len(others) // 1000 + 1]]
        common = (sample == cell).mean(axis=0)  # To match a common value is no feat.
        if not at_end:  # Nor is it to be like a neighbour in sorted data.
            common[(self.values[others[row - 1 : row + 1]] == cell).any(axis=0)] = 1
        # The range over which luck could have put the cell, judged by its nearest fifth of rows.
        around = 10 * np.sort(abs(sample - cell), axis=0)[len(sample) // 5]
        width = np.fmin(self.width, around)

        # A row that shows one number unrounded was not rounded in the others.
        rounding = 0.501 * np.minimum(digit, 1e-5 if (digit < 1e-11).any() else 1)

        def luck(expected: Floats, room: Floats, slack: Floats = rounding) -> Floats:
            error = abs(expected - cell)
            close = error <= slack + 1e-9 * abs(cell)
            chance = np.maximum(2 * error, np.minimum(digit, self.step)) / room
            return np.where(close, np.clip(np.maximum(chance, common), 1e-9, 1), np.inf)

        # A total is also larger than the other rows. Its parts may each have been rounded.
        modest = (2 * abs(sample) > abs(cell)).any(axis=0) | (abs(cell) < 10 * digit)
        larger = (abs(sample) >= abs(cell)).sum(axis=0) + modest
        as_large = np.maximum(larger / len(sample), nonzero**-2.0)
        room = np.maximum(abs(cell), self.width) / as_large
        slack = np.maximum(np.minimum(self.step * np.sqrt(count), 1e-3 * abs(cell)), 0.501 * digit)
        total = luck(np.where(nonzero > 1, centred + count * self.centre, np.nan), room, slack)
        mean = luck(centred / count + self.centre, np.fmin(width, 4 * np.sqrt(scatter / count)))
        beyond = ~((sample <= cell).any(axis=0) & (sample >= cell).any(axis=0))
        room = np.where(beyond, np.fmax(around, width), width) / 2
        # A computed number often shows more decimals than any measured one.
        mean *= np.where(digit < np.nanmin(_last_digit(sample), axis=0, initial=1), 0.02, 1)
        chances = {"sum": total, "mean": mean, "sum or mean": 2 * np.minimum(total, mean)}
        variances = scatter / count, scatter / (count - 1)
        chances["SD"] = np.minimum(*(luck(np.sqrt(each), room) for each in variances))
        if row == len(others) >= 10:
            for method, name in RARER.items():
                level = getattr(pd.DataFrame(self.values[:-1]), method)().to_numpy(float)
                chances[name] = luck(level, width * (cell != self.values[-2]))[None]
        found = {}
        for statistic, chance in chances.items():
            match = np.isfinite(chance)
            misses = (~match & ~np.isnan(cell)).sum(axis=1)
            overall = np.where(match, chance, 1).prod(axis=1) * tries[: len(chance)]
            overall *= 10.0**misses if statistic == "sum" else np.where(misses, np.inf, 1)
            if statistic == "mean" and row == len(others):  # Its usual place, so less will do.
                overall /= 6
            if overall.min() < limit:
                found[statistic] = match[overall.argmin()]
        return found

    def _blocks(self, row: int, breaks: np.ndarray, suspects: np.ndarray) -> tuple[Floats, Floats]:
        """The sums over each block that `row` might sum up, and how many blocks are as likely."""
        running, n = self.running, len(self.values)
        # The whole table but for this row and up to five on each side, which may be summaries too.
        before, after = np.divmod(np.arange(36), 6)
        rest = running[n] - running[np.minimum(row + 1 + after, n)]
        rest += running[np.maximum(row - before, 0)]
        # A run of rows just above or just below. The likeliest end with a group or the table.
        likely = [0, n, *breaks[breaks < row - 1][-1:], *breaks[breaks > row + 2][:1]]
        nearby = np.arange(max(row - NEARBY, 0), min(row + NEARBY, n))
        edges = np.unique([*likely, *nearby, *suspects, *(suspects + 1)])
        above, below = edges[edges < row], edges[edges > row + 1]
        blocks = [rest, running[row] - running[above], running[below] - running[row + 1]]
        tries = np.where(np.isin([*above, *below], likely), 1, len(edges))
        return np.concatenate(blocks), np.concatenate([(1 + before) * (1 + after), tries])


def _last_digit(values: Floats) -> Floats:
    """The place of each number's last decimal: 0.01 for 3.25, and 1 for a whole number."""
    place = np.where(np.isnan(values), np.nan, 1e-12)
    for decimals in range(11, -1, -1):
        place[abs(values.round(decimals) - values) <= 1e-14 * abs(values)] = 10.0**-decimals
    return place
