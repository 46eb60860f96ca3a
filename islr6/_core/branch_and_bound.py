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
# Branches to a batch, by width. With two batches at each width, memory stays under 200 MB.
BATCH = [1 + 200_000 // (width**2 + 200) for width in range(MOST_PREDICTORS + 1)]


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
        self.problem = problem
        self.winners: list[Sequence[int]] = [()] * (max_size + 1)
        # The RSS to beat at each size. Nothing beats a size that is not wanted.
        self.to_beat = np.full(len(columns) + 1, -np.inf)
        self.to_beat[1 : max_size + 1] = np.inf
        self.waiting: dict[int, list[Branches]] = defaultdict(list)
        self.counts: dict[int, int] = defaultdict(int)

    def run(self, orders: list[list[int]]) -> list[list[int]]:
        """Search, with the leading parts of each of `orders` as the first models to beat."""
        for order in orders:
            _, effects, rss = triangular_form(self.problem, order)
            positions = np.searchsorted(self.columns, order).tolist()
            for size in range(len(order), 0, -1):
                self._offer(positions[:size], rss)
                rss += effects[size - 1] ** 2
        self._split(GramSchmidt.of(self.problem, self.columns), np.arange(len(self.columns)))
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
                rounding = np.linalg.norm(fit.rounding[free] / fit.lengths[free])
                if d[0] < WORST_CONDITION * d[-1] and d[-1] > rounding:
                    self._hand_over(fit.chosen, free, Vt.T / d, effects, rss)
                    return
                j = free[first_largest(np.abs(Vt[-1]))]
            free = free[free != j]
            self._split(fit.enter(j), free)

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
        while self.counts:
            full = [width for width, count in self.counts.items() if count >= BATCH[width]]
            if not full and not to_the_end:
                return
            del self.counts[width := min(full, default=max(self.counts))]
            stack = Branches(*map(np.concatenate, zip(*self.waiting.pop(width), strict=True)))
            if len(stack.rss) > BATCH[width]:
                self._stack(stack.take(slice(BATCH[width], None)))
                stack = stack.take(slice(BATCH[width]))
            self._expand(stack)

    def _expand(self, branches: Branches) -> None:
        """Split each branch in two: one keeps its most valuable free predictor, and one drops it.

        The half that drops it is the likeliest to be passed over.
        """
        V, b, rss, free, members, kept = branches
        count, width = b.shape
        self.tick(count)
        rise = b * b / V.diagonal(axis1=1, axis2=2)
        rises = np.sort(rise, axis=1)
        best = rss + rises[:, 0]  # of the subsets that lack just one
        for k in (best < self.to_beat[kept + width - 1]).nonzero()[0]:
            mask = int(members[k] ^ free[k, rise[k].argmin()])
            self._offer([j for j in range(mask.bit_length()) if mask >> j & 1], best[k])

        targets = self._targets(branches, rises)
        keep = targets[:, 1:].sum(axis=1).nonzero()[0]
        drop = (rss + rises[:, -1] < targets.max(axis=1, initial=0)).nonzero()[0]
        if not len(parents := np.concatenate([keep, drop])):
            return
        rows, j = np.arange(count), rise.argmax(axis=1)
        for part in V, V.transpose(0, 2, 1), b, free:  # with j last, a half is a corner of V
            part[rows, j], part[:, -1] = part[:, -1], part[rows, j]
        corners = V[parents, :-1, :-1], b[parents, :-1], rss[parents], free[parents, :-1]
        halves = Branches(*corners, members[parents], kept[parents])
        dropping, column = slice(len(keep), None), V[drop, -1]
        halves.kept[: len(keep)] += 1
        ratio = column[:, :-1] / column[:, -1:]
        halves.V[dropping] -= column[:, :-1, None] * ratio[:, None, :]
        halves.b[dropping] -= ratio * b[drop, -1:]
        halves.rss[dropping] += rises[drop, -1]
        halves.members[dropping] ^= free[drop, -1]
        self._stack(halves)

    def _targets(self, branches: Branches, rises: Floats) -> Floats:
        """The RSS to beat at each size with two or more dropped, or 0 where it is out of reach.

        Dropping several predictors costs at least the sum of their single `rises`, divided by the
        top eigenvalue of V's correlation matrix, which Gershgorin's row sums bound.
        """
        inverse_sd = branches.V.diagonal(axis1=1, axis2=2) ** -0.5
        row_sums = np.einsum("ijk,ik->ij", np.abs(branches.V), inverse_sd) * inverse_sd
        least_cost = np.maximum(rises.cumsum(axis=1) / row_sums.max(axis=1)[:, None], rises)
        to_beat = self.to_beat[branches.kept[:, None] + np.arange(rises.shape[1] - 1)]
        return np.where(branches.rss[:, None] + least_cost[:, :0:-1] < to_beat, to_beat, 0)
