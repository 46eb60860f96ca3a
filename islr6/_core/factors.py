"""Which columns of X are the dummies of one factor, and which levels a fit has met.

`design` records this in `X.attrs`: "factors" maps each factor to its dummies, "baselines" to the
name that its first level's dummy would have had, and "indicators" lists the 0/1 columns that are
no factor's. pandas drops the record in `join`, `concat` and `merge`. So columns that look like
one factor, with no record either way, are never silently taken for separate predictors.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, groupby, pairwise

import numpy as np
import pandas as pd

from islr6._core.inputs import Data, listed
from islr6._core.problem import Problem
from islr6._core.tolerances import TIE

Factors = Mapping[str, Sequence[str]]


def terms(data: Data, factors: Factors | None) -> dict[Hashable, list[int]]:
    """The positions of each term's columns: a factor's dummies, or one predictor."""
    names = data.names
    if factors is None:
        factors = data.attrs.get("factors", {})
        _refuse_unrecorded_dummies(data)
    elif absent := [name for name in chain(*factors.values()) if name not in names]:
        raise ValueError(f"factors names {absent[0]!r}, which is not a column of X.")
    factor_of = {dummy: factor for factor, dummies in factors.items() for dummy in dummies}
    positions: dict[Hashable, list[int]] = {}
    for j, name in enumerate(names):
        if name not in factor_of and any(dummy in names for dummy in factors.get(name, ())):
            raise ValueError(f"{name!r} names both a factor and a column of X. Rename the column.")
        positions.setdefault(factor_of.get(name, name), []).append(j)
    return positions


def refuse_new_levels(problem: Problem, frame: pd.DataFrame) -> None:
    """Refuse rows whose level no fitted row has, since they would be predicted as another."""
    means = dict(zip(problem.names, problem.means, strict=True))
    _refuse_unrecorded_levels(problem, frame)
    for factor, baseline in problem.attrs.get("baselines", {}).items():
        dummies = problem.attrs["factors"][factor]
        if not (fitted := [name for name in dummies if name in means]):
            continue
        met = {name for name in dummies if means.get(name) != 0}
        if abs(sum(means[name] for name in fitted) - 1) > TIE:
            met.add(baseline)
        if len(met) > len(dummies) and frame.attrs == problem.attrs:
            continue  # the usual case: coded alike, and every level met
        others = frame.attrs.get("factors", {}).get(factor)
        if others is None:
            others = _stray_dummies(frame.drop(columns=problem.names), factor, frame[fitted])
        coded = frame.loc[:, frame.columns.isin([*dummies, *others])]
        rest = "another" if baseline in coded else baseline
        levels = coded.columns[(coded == 1).any()].tolist()
        if (coded == 0).all(axis=1).any():
            levels.append(frame.attrs.get("baselines", {}).get(factor, rest))
        if new := [level.removeprefix(factor) for level in levels if level not in met]:
            raise ValueError(
                f"The factor {factor!r} has a level that the model never met: {listed(new)}. "
                "Drop those rows, merge the level with another, or fit on rows that include it."
            )


def is_indicator(values: np.ndarray) -> np.ndarray:
    """For each column, whether it holds 0s and 1s, and nothing else."""
    ones = values == 1
    return (ones | (values == 0)).all(axis=0) & ones.any(axis=0)


def _stray_dummies(extra: pd.DataFrame, factor: str, known: pd.DataFrame) -> list[str]:
    """The columns of `extra` that look like more dummies of a factor."""
    extra = extra.filter([name for name in extra if str(name).startswith(factor)])
    values = extra.select_dtypes(["number", "bool"]).astype(float)
    apart = ~values.to_numpy()[known.to_numpy().any(axis=1)].any(axis=0)
    return values.columns[is_indicator(values.to_numpy()) & apart].tolist()


def _recorded(attrs: dict) -> set[str]:
    return {*chain(*attrs.get("factors", {}).values()), *attrs.get("indicators", ())}


def _refuse_unrecorded_levels(problem: Problem, frame: pd.DataFrame) -> None:
    """Where the fit has no record, judge by the 0/1 neighbours whose names begin alike."""
    means, recorded = problem.means, _recorded(problem.attrs)
    with np.errstate(over="ignore", invalid="ignore"):  # A 0/1 column has variance m(1 − m).
        binary = abs(problem.lengths**2 / problem.n - means * (1 - means)) < TIE
    shares = dict(zip(problem.names[binary], means[binary], strict=True))
    if not problem.named or shares.keys() <= recorded:
        return
    names = [
        name
        for name in frame.columns.difference([*recorded], sort=False)
        if isinstance(name, str) and (name in shares or name not in problem.names)
    ]
    for _, run in groupby(names, key=lambda name: name[:1]):
        dummies = [name for name in run if frame[name].isin([0, 1]).all(axis=None)]
        fitted, ones = [name for name in dummies if name in shares], frame[dummies] == 1
        if not fitted or (ones.sum(axis=1) > 1).any():
            continue
        new = [name for name in ones.columns[ones.any()] if not shares.get(name)]
        if abs(sum(map(shares.__getitem__, fitted)) - 1) < TIE and not ones.any(axis=1).all():
            new.append("the baseline")
        if new:
            raise ValueError(
                f"Judging by the 0/1 columns {listed(dummies)}, these rows have a level that the "
                f"model never met: {listed(new)}. Drop those rows, or fit on rows that include it. "
                "If this is no factor, pass the model's own columns as an array."
            )


def _refuse_unrecorded_dummies(data: Data) -> None:
    """Dummies of one factor are neighbours whose names begin alike, and are never both 1."""
    recorded, high = _recorded(data.attrs), data.X.max(axis=0) == data.X
    two_valued = (high ^ (data.X.min(axis=0) == data.X)).all(axis=0)  # they may have been scaled
    columns = {
        name: high[:, j]
        for j in np.flatnonzero(two_valued)
        if data.named and isinstance(name := data.names[j], str) and name not in recorded
    }
    for a, b in chain(pairwise(columns), pairwise(sorted(columns))):
        if a[:1] == b[:1] and not columns[a] @ columns[b]:
            raise ValueError(
                f"{a!r} and {b!r} look like dummies of one factor, but X does not say so: pandas "
                "forgets that in join, concat and merge. Pass factors=X.attrs['factors'] from the "
                "X that design made, or factors={} to move every column by itself."
            )
