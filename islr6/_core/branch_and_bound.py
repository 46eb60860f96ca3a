"""The exact search behind `best_subset`.

A *branch* is every subset that holds certain *kept* predictors and any of certain *free* ones.
Dropping a predictor never lowers RSS, so the RSS with all the free ones in is a bound for the
whole branch. Where it is no better than the best models found so far, the branch is passed over.

With V the inverse Gram matrix and b the slopes, dropping j raises RSS by b[j]² / V[j, j] and
changes V and b by rank one. That is fast, but it loses twice the digits that QR would. So the
search first splits on nearly collinear predictors by Gram-Schmidt (`_split`), and hands a branch
to the fast updates (`_expand`) only once its free predictors are well conditioned.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from islr6._core.gram_schmidt import GramSchmidt, triangular_form
from islr6._core.inputs import Floats, Integers
from islr6._core.problem import Problem
from islr6._core.tolerances import first_largest, rss_to_beat

MOST_PREDICTORS = 60
WORST_CONDITION = 1e3  # the fast updates then keep about ten digits
BATCH_FLOATS = 200_000  # with two batches at each of 60 widths, memory stays under 200 MB


class Branches(NamedTuple):
    """A stack of branches with equally many free predictors. Sets of predictors are bit masks."""

    V: Floats
    b: Floats
    rss: Floats
    free: np.ndarray  # one bit for each free predictor
    members: np.ndarray  # kept and free together
    kept: Integers  # how many

    def take(self, rows: slice) -> "Branches":
        return Branches._make(part[rows].copy() for part in self)


class Search:
    """The best subset of `columns` at each size up to `max_size`."""

    def __init__(
        self, problem: Problem, columns: Integers, max_size: int, tick: Callable[[int], object]
    ) -> None:
        self.columns, self.max_size, self.tick = columns, max_size, tick
        self.start = GramSchmidt.of(problem, columns)
        self.problem = problem
        self.winners: list[Sequence[int]] = [()] * (max_size + 1)
        # The RSS to beat at each size. Nothing beats a size that is not wanted.
        self.to_beat = np.full(len(columns) + 1, -np.inf)
        self.to_beat[1 : max_size + 1] = np.inf
        self.waiting: dict[int, list[Branches]] = defaultdict(list)
        self.counts = np.zeros(MOST_PREDICTORS + 1, int)
        self.batch_sizes = 1 + BATCH_FLOATS // (np.arange(MOST_PREDICTORS + 1) ** 2 + 200)

    def run(self, orders: list[list[int]]) -> list[list[int]]:
        """Search, with the leading parts of each of `orders` as the first models to beat."""
        for order in orders:
            _, effects, rss = triangular_form(self.problem, order)
            positions = np.searchsorted(self.columns, order).tolist()
            for size in range(len(order), 0, -1):
                self._offer(positions[:size], rss)
                rss += effects[size - 1] ** 2
        if self.max_size:
            self._split(self.start, np.arange(len(self.columns)))
            self._work(to_the_end=True)
        return [sorted(self.columns[list(subset)]) for subset in self.winners]

    def _offer(self, subset: Sequence[int], rss: float) -> None:
        if rss < self.to_beat[len(subset)]:
            self.winners[len(subset)] = subset
            self.to_beat[len(subset)] = rss_to_beat(rss)

    def _split(self, fit: GramSchmidt, free: Integers) -> None:
        """Search the branch that keeps `fit.chosen`, whatever its conditioning."""
        self.tick(1)
        free, size = free[fit.usable[free]], len(fit.chosen) + 1
        if not len(free):
            return
        j = free[first_largest(fit.gains()[free])]
        column = fit.Z[:, j] / fit.lengths[j]
        residual = fit.y - column * (column @ fit.y)
        self._offer((*fit.chosen, j), residual @ residual)
        while len(free) > 1 and size < self.max_size:
            j = free[0]
            if len(self.columns) <= MOST_PREDICTORS and size + len(free) <= self.problem.n:
                U, d, Vt = np.linalg.svd(fit.Z[:, free] / fit.lengths[free], False)
                effects = fit.y @ U
                rss = np.sum((fit.y - U @ effects) ** 2)
                if rss >= self.to_beat[size + 1 :].max():
                    return
                if d[0] < WORST_CONDITION * d[-1] and self._clear_of_rounding(fit, free, d[-1]):
                    self._hand_over(fit.chosen, free, Vt.T / d, effects, rss)
                    return
                j = free[first_largest(np.abs(Vt[-1]))]
            free = free[free != j]
            self._split(fit.enter(j), free)

    @staticmethod
    def _clear_of_rounding(
        fit: GramSchmidt, free: Integers, smallest_singular_value: float
    ) -> bool:
        rounding = np.linalg.norm(fit.rounding[free] / fit.lengths[free])
        return smallest_singular_value > float(rounding)

    def _hand_over(
        self, kept: Sequence[int], free: Integers, root: Floats, effects: Floats, rss: float
    ) -> None:
        """Stack one well-conditioned branch, given a square root of its V."""
        self._offer((*kept, *free), rss)
        bits = np.int64(1) << free
        members = bits.sum() + sum(1 << int(j) for j in kept)
        parts = root @ root.T, root @ effects, rss, bits, members, len(kept)
        self._stack(Branches(*(np.asarray(part)[None] for part in parts)))
        self._work(to_the_end=False)

    def _stack(self, branches: Branches) -> None:
        count, width = branches.b.shape
        self.waiting[width].append(branches)
        self.counts[width] += count

    def _work(self, to_the_end: bool) -> None:
        """Expand full batches, the narrowest first, so that no stack outgrows two batches."""
        while self.counts.any():
            full = np.flatnonzero(self.counts >= self.batch_sizes)
            if not len(full) and not to_the_end:
                return
            width = int(full[0] if len(full) else np.flatnonzero(self.counts)[-1])
            stack = Branches(*map(np.concatenate, zip(*self.waiting.pop(width), strict=True)))
            self.counts[width], size = 0, self.batch_sizes[width]
            if len(stack.rss) > size:
                self._stack(stack.take(slice(size, None)))
                stack = stack.take(slice(size))
            self._expand(stack)

    def _expand(self, branches: Branches) -> None:
        """Rank the free predictors by their worth. Child j drops the j-th and keeps those before.

        The children that drop the most valuable predictors are the largest, and the likeliest
        to be pruned.
        """
        V, b, rss, free, members, kept = branches
        count, width = b.shape
        self.tick(count)
        diagonal = np.einsum("ijj->ij", V)
        rise = b * b / diagonal
        order = np.argsort(-rise, axis=1)
        rise = rise[np.arange(count)[:, None], order]
        child_rss = rss[:, None] + rise

        for k in np.flatnonzero(child_rss[:, -1] < self.to_beat[kept + width - 1]):
            mask = int(members[k] ^ free[k, order[k, -1]])
            self._offer([j for j in range(mask.bit_length()) if mask >> j & 1], child_rss[k, -1])

        promising = child_rss[:, :-1] < self._targets(branches, diagonal, rise)
        parents = np.flatnonzero(promising.any(axis=1))
        promising, rows, order = promising[parents], parents[:, None], order[parents]
        V = V.take(((rows * width + order) * width)[:, :, None] + order[:, None, :])
        b, free = b[rows, order], free[rows, order]  # ranked, so a child is a corner of its parent
        child_rss, left, kept = child_rss[parents], members[rows] ^ free, kept[parents]
        for j in np.flatnonzero(promising.any(axis=0)).tolist():
            i, rest = promising[:, j].nonzero()[0], slice(j + 1, None)
            column, child_V = V[i, j, j:], V[i, rest, rest]
            ratio = column[:, 1:] / column[:, :1]
            child_V -= column[:, 1:, None] * ratio[:, None, :]
            child_b = b[i, rest] - ratio * b[i, j, None]
            self._stack(
                Branches(child_V, child_b, child_rss[i, j], free[i, rest], left[i, j], kept[i] + j)
            )

    def _targets(self, branches: Branches, diagonal: Floats, rise: Floats) -> Floats:
        """For each child, the loosest RSS to beat among the sizes that it might still improve.

        Dropping several predictors costs at least the sum of their single rises, divided by the
        top eigenvalue of V's correlation matrix, which Gershgorin's row sums bound.
        """
        inverse_sd = diagonal**-0.5
        row_sums = np.einsum("ijk,ik->ij", np.abs(branches.V), inverse_sd) * inverse_sd
        least_cost = np.cumsum(rise[:, ::-1], axis=1)[:, :0:-1] / row_sums.max(axis=1)[:, None]
        to_beat = self.to_beat[branches.kept[:, None] + np.arange(rise.shape[1] - 1)]
        to_beat[branches.rss[:, None] + np.maximum(least_cost, rise[:, :-1]) >= to_beat] = -np.inf
        return np.maximum.accumulate(to_beat[:, ::-1], axis=1)[:, ::-1]
