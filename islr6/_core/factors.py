"""Which columns of X are the dummies of one factor, and whether two tables code it alike.

`design` records this in `X.attrs`: "factors" maps each factor to its dummies, "baselines" to the
name that its first level's dummy would have had, and "indicators" lists the 0/1 columns that are
no factor's. pandas drops the record in `join`, `concat` and `merge`. So `step` asks about
columns that look like one factor and have no record either way.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, pairwise

import numpy as np
import pandas as pd

from islr6._core.inputs import Data, listed
from islr6._core.problem import Problem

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


def refuse_other_coding(fitted: Problem, frame: pd.DataFrame) -> None:
    """Refuse rows that their record shows to be coded with other levels than the fit's X.

    Rows that were coded alike always pass, even at a level that no fitted row happened to have.
    """
    for factor, first in fitted.attrs.get("baselines", {}).items():
        old = first, *fitted.attrs["factors"][factor]
        baseline = frame.attrs.get("baselines", {}).get(factor)
        if baseline is None or (new := (baseline, *frame.attrs["factors"][factor])) == old:
            continue
        used = fitted.names.intersection(list(old[1:]))
        # A row is safe if it is plainly at one of the fit's levels.
        dummies = frame.reindex(columns=new[1:])
        at_baseline = (dummies == 0).all(axis=1)
        safe = (dummies.filter(old) == 1).any(axis=1) | (at_baseline & (baseline in old))
        if len(used) and not (safe.all() and used.isin(frame.columns).all()):
            was, now = (listed(name.removeprefix(factor) for name in each) for each in (old, new))
            raise ValueError(
                f"These rows code the factor {factor!r} with the levels {now}, but the model's X "
                f"had {was}. Code them with design_new_rows, or call design once and then split X."
            )


def _refuse_unrecorded_dummies(data: Data) -> None:
    """Dummies of one factor are neighbours whose names begin alike, and are never both 1."""
    recorded = {*chain(*data.attrs.get("factors", {}).values()), *data.attrs.get("indicators", ())}
    high = data.X.max(axis=0) == data.X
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
