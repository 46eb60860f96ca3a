"""Stepwise rules that stop by themselves, and so return one model rather than a path."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from islr6._core.factors import Factors, terms
from islr6._core.gram_schmidt import Elimination, GramSchmidt, fit_columns, full_model
from islr6._core.inputs import Table, check_choice, check_data
from islr6._core.problem import Problem
from islr6._core.tolerances import TINY, first_largest, largest_first
from islr6.path import Model

Direction = Literal["forward", "backward", "both"]


@dataclass(frozen=True, repr=False, eq=False)
class SteppedModel(Model):
    """A `Model` that also has, in `trace`, a row for each move that led to it."""

    trace: pd.DataFrame


def step(
    X: Table,
    y: Table,
    direction: Direction = "both",
    criterion: Literal["AIC", "BIC"] = "AIC",
    *,
    start: Literal["empty", "full"] | None = None,
    factors: Factors | None = None,
) -> SteppedModel:
    """Add or drop the term that lowers n log(RSS/n) + c(k + 1) most, until no move lowers it.

    There are n rows, RSS is the model's residual sum of squares and k its number of slopes. The
    price c is 2 for AIC or log n for BIC. `direction` says which moves are allowed. The search
    starts from the empty model, or from the full one if it goes backward or `start="full"`. Returns
    one `SteppedModel`, whose `trace` lists the moves. This is R's `step`.

    A factor's dummies enter and leave together. `design` records them on X. pandas loses that
    record in `join`, `concat` and `merge`; then columns that look like one factor are refused until
    `factors` maps each factor to its columns, or is `{}`. Near a perfect fit the criterion falls
    without limit, so a search that arrives there is refused.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> islr6.step(X, y).trace["move"].tolist()
    ['start', '+ wt', '+ cyl', '+ hp']
    """
    check_choice(criterion, "criterion", ("AIC", "BIC"))
    walk = _Walk(X, y, direction, start, factors)
    n, length = walk.problem.n, walk.problem.y_length
    price = 2 if criterion == "AIC" else np.log(n)

    def score(rss: float, size: int) -> float:
        if rss <= walk.perfect:
            raise ValueError(
                f"{criterion} is undefined: a model with {size} predictors fits all {n} rows "
                "perfectly. Choose a size with forward and cross_validate instead."
            )
        return n * (np.log(rss / n) + 2 * np.log(length)) + price * (size + 1)

    current = score(walk.fit.rss, walk.size)
    walk.record("start", current)
    while moves := walk.drops() + walk.additions():
        # Staying put comes first, so that it wins a tie. A redundant term goes all the same.
        scores = [current] + [score(move.rss, move.size) for move in moves]
        redundant = [i + 1 for i, move in enumerate(moves) if move.size == walk.size]
        best = (
            redundant[-1] if redundant else first_largest(-np.exp(np.subtract(scores, current) / n))
        )
        if best == 0:
            break
        walk.make(moves[best - 1], scores[best])
        current = score(walk.fit.rss, walk.size)
    return walk.result(f"Stepwise {criterion}", criterion)


def step_by_p(
    X: Table,
    y: Table,
    direction: Direction = "both",
    enter: float = 0.05,
    leave: float = 0.10,
    *,
    start: Literal["empty", "full"] | None = None,
    factors: Factors | None = None,
) -> SteppedModel:
    """Drop the term with the largest p-value over `leave`, else add the smallest under `enter`.

    The p-values are those of partial F tests. No model is visited twice, so the search always
    ends. `start` and `factors` are as in `step`.

    Returns one `SteppedModel`, whose `trace` lists the moves. This is the mixed selection of the
    book's section 3.2.2.

    >>> import islr6
    >>> X, y = islr6.design(islr6.load("mtcars"), "mpg")
    >>> islr6.step_by_p(X, y).predictors
    ['cyl', 'wt']
    """
    if not (0 < enter <= 1 and 0 < leave <= 1):
        raise ValueError(f"enter and leave must be in (0, 1], not {enter} and {leave}.")
    if direction == "both" and enter > leave:
        raise ValueError("enter must not exceed leave, or a term would enter only to be dropped.")
    walk = _Walk(X, y, direction, start, factors)
    walk.record("start", np.nan)
    visited = {walk.inside}

    def tested(moves: list[_Move]) -> list[tuple[float, _Move]]:
        results = []
        for move in moves:
            low, high = sorted([move.rss, walk.fit.rss])
            gained = abs(move.size - walk.size)
            residual_df = walk.problem.n - 1 - max(move.size, walk.size)
            if walk.inside ^ {move.term} in visited or (residual_df < 1 and move.size > walk.size):
                continue
            if residual_df < 1:
                raise ValueError("The full model fits perfectly, so it has no p-values.")
            useless = not gained or high <= walk.perfect
            f = 0 if useless else (high - low) / gained / (max(low, walk.perfect) / residual_df)
            results.append((float(fdtrc(gained or 1, residual_df, f)), move))
        # The p-values of strong terms all underflow to 0, so RSS breaks their ties.
        by_rss = [results[i] for i in largest_first(-np.sqrt([move.rss for _, move in results]))]
        return [by_rss[i] for i in largest_first(1 - np.log([p + TINY for p, _ in by_rss]))]

    while True:
        if (drops := tested(walk.drops())) and drops[-1][0] > leave:
            p_value, move = drops[-1]
        elif (additions := tested(walk.additions())) and additions[0][0] < enter:
            p_value, move = additions[0]
        else:
            return walk.result("Stepwise p-value", "p-value")
        walk.make(move, p_value)
        visited.add(walk.inside)


class _Move(NamedTuple):
    term: Hashable
    rss: float
    size: int


class _Walk:
    """The current model of a stepwise search, and the moves open to it."""

    def __init__(
        self, X: Table, y: Table, direction: Direction, start: str | None, factors: Factors | None
    ) -> None:
        check_choice(direction, "direction", ("forward", "backward", "both"))
        check_choice(start, "start", ("empty", "full", None))
        self.problem = problem = Problem(data := check_data(X, y))
        self.direction = direction
        self.terms = terms(data, factors)
        self.empty = GramSchmidt.of(problem)
        self.rows: list[tuple] = []
        from_full = start == "full" or (start is None and direction == "backward")
        if from_full:
            full_model(problem, "A search from the full model")
        self._go_to(frozenset(self.terms if from_full else ()))

    @property
    def size(self) -> int:
        return len(self.fit.chosen)

    def additions(self) -> list[_Move]:
        if self.direction == "backward":
            return []
        fit, moves = self.fit, []
        unit = fit.Z / np.where(fit.usable, fit.lengths, np.inf)
        rss_with = ((fit.y[:, None] - unit * (fit.y @ unit)) ** 2).sum(axis=0)
        for term, columns in self.terms.items():
            if term in self.inside or not fit.usable[columns].any():
                continue
            if len(columns) == 1:
                moves.append(_Move(term, rss_with[columns[0]], self.size + 1))
            else:
                larger = fit.enter_all(columns)
                moves.append(_Move(term, larger.rss, len(larger.chosen)))
        return moves

    def drops(self) -> list[_Move]:
        if self.direction == "forward":
            return []
        fit, full, moves = self.fit, Elimination(self.problem, self.fit.chosen), []
        losses = dict(zip(fit.chosen, full.losses(), strict=True))
        inside = {term: columns for term, columns in self.terms.items() if term in self.inside}
        aliased = sum(map(len, inside.values())) > self.size
        for term, columns in inside.items():
            if aliased:  # another column may take this term's place
                smaller = self._fit_of(self.inside - {term})
                moves.append(_Move(term, smaller.rss, len(smaller.chosen)))
            else:
                loss = losses[columns[0]] if len(columns) == 1 else full.joint_loss(columns)
                moves.append(_Move(term, fit.rss + loss**2, self.size - len(columns)))
        return moves

    def make(self, move: _Move, score: float) -> None:
        sign = "-" if move.term in self.inside else "+"
        self._go_to(self.inside ^ {move.term})
        self.record(f"{sign} {move.term}", score)

    def record(self, move: str, score: float) -> None:
        self.rows.append((move, self.size, self.fit.rss * self.problem.y_length**2, score))

    def result(self, method: str, score: str) -> SteppedModel:
        trace = pd.DataFrame(self.rows, columns=["move", "size", "RSS", score]).rename_axis("step")
        return SteppedModel.of(method, self.problem, self.slopes, trace=trace)

    def _go_to(self, inside: frozenset) -> None:
        self.inside, self.fit = inside, self._fit_of(inside)
        self.slopes = fit_columns(self.problem, self.fit.chosen)
        self.perfect = float(self.problem.residual_rounding(self.slopes)) ** 2  # as good as 0

    def _fit_of(self, inside: frozenset) -> GramSchmidt:
        return self.empty.enter_all(sorted(j for term in inside for j in self.terms[term]))
