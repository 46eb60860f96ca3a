"""R's default random numbers, and the ways its packages turn them into folds and resamples."""

from numbers import Integral
from typing import Literal

import numpy as np
from scipy.special import ndtri

from islr6._core.inputs import Floats, Integers, check_choice, check_count


class Stream:
    """The numbers that R draws after `set.seed(seed)`. Positions count from 0, not from 1.

    `sample_kind="Rounding"` is R's `RNGkind(sample.kind = "Rounding")`, the default before R 3.6.

    >>> from islr6.r import Stream
    >>> (Stream(1).sample(10) + 1).tolist()
    [9, 4, 7, 1, 2, 5, 3, 10, 6, 8]
    >>> Stream(123).rnorm(2).round(8).tolist()
    [-0.56047565, -0.23017749]
    """

    def __init__(
        self, seed: int, sample_kind: Literal["Rejection", "Rounding"] = "Rejection"
    ) -> None:
        if not isinstance(seed, Integral) or abs(seed) >= 2**31:
            raise ValueError(f"A seed must be a whole number under 2³¹ in size, not {seed!r}.")
        check_choice(sample_kind, "sample_kind", ("Rejection", "Rounding"))
        self.sample_kind: str = sample_kind
        words = [int(seed)]
        for _ in range(51 + 624):
            words.append((69069 * words[-1] + 1) % 2**32)
        self._bits: np.random.MT19937 = np.random.MT19937()
        key = np.array(words[-624:], dtype=np.uint32)
        self._bits.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": 624}}

    def runif(self, n: int) -> Floats:
        """`runif(n)`: uniform numbers strictly between 0 and 1."""
        return np.maximum(self._bits.random_raw(check_count(n, "n")), 0.5) / 2**32

    def rnorm(self, n: int, mean: float = 0, sd: float = 1) -> Floats:
        """`rnorm(n, mean, sd)`. R fills a matrix by column, so reshape with `order="F"`."""
        if not sd >= 0:
            raise ValueError(f"sd must not be negative, but it is {sd}.")
        n = check_count(n, "n")
        if sd == 0:  # R draws nothing here
            return np.full(n, float(mean))
        coarse, fine = self.runif(2 * n).reshape(n, 2).T
        return mean + sd * ndtri((np.floor(2**27 * coarse) + fine) / 2**27)

    def sample(self, n: int, size: int | None = None, replace: bool = False) -> Integers:
        """`sample(n, size, replace) - 1`: positions below n, in the order drawn."""
        n = check_count(n, "n", least=1)
        size = n if size is None else check_count(size, "size")
        if replace:
            return self._below(n, size)
        if size > n:
            raise ValueError(f"Cannot draw {size} of {n} without replacement.")
        if n > 10**7 and size <= n / 2:  # from so large a pool, R redraws repeats instead
            distinct: dict[int, None] = {}
            while len(distinct) < size:
                distinct |= dict.fromkeys(self._below(n, size - len(distinct)).tolist())
            return np.array(list(distinct), dtype=np.intp)
        pool, drawn = np.arange(n), np.empty(size, dtype=np.intp)
        for i in range(size):
            j = self._one_below(n - i)
            drawn[i], pool[j] = pool[j], pool[n - i - 1]
        return drawn

    def split(self, n: int, size: int) -> tuple[Integers, Integers]:
        """R's `rows <- sample(n, size)` and `-rows`: the rows as drawn, and the rest in order."""
        drawn = self.sample(n, size)
        return drawn, np.setdiff1d(np.arange(n), drawn)

    def folds(self, n: int, k: int = 10, recipe: Literal["glmnet", "pls"] = "glmnet") -> Integers:
        """Each row's fold, as `cv.glmnet` and the book's lab draw it, or as pls does."""
        if check_count(k, "The number of folds", least=2) > check_count(n, "n"):
            raise ValueError(f"Cannot make {k} folds from {n} rows.")
        check_choice(recipe, "recipe", ("glmnet", "pls"))
        permutation = self.sample(n)
        return (permutation if recipe == "glmnet" else np.argsort(permutation)) % k

    def resamples(self, n: int, count: int) -> Integers:
        """A row of n positions for each resample, as `boot(data, f, count)` draws them."""
        count = check_count(count, "The number of resamples", least=1)
        return self.sample(n, n * count, replace=True).reshape((count, n), order="F")

    def _below(self, n: int, size: int) -> Integers:
        """`size` independent positions below n."""
        if self.sample_kind == "Rounding":
            return (n * self.runif(size)).astype(np.intp)
        bits = (n - 1).bit_length()
        accepted = np.empty(0, dtype=np.intp)
        while (wanted := size - len(accepted)) > 0:
            chunks = self._bits.random_raw((wanted, bits // 16 + 1)).astype(np.intp) >> 16
            candidates = chunks @ (65536 ** np.arange(bits // 16, -1, -1)) % 2**bits
            accepted = np.concatenate([accepted, candidates[candidates < n]])
        return accepted

    def _one_below(self, n: int) -> int:
        """`_below` for one draw, in plain integers: a permutation makes n such calls."""
        if self.sample_kind == "Rounding":
            return int(n * (self._bits.random_raw() / 2**32))
        bits = (n - 1).bit_length()
        while True:
            candidate = 0
            for _ in range(bits // 16 + 1):
                candidate = candidate << 16 | self._bits.random_raw() >> 16
            if candidate % 2**bits < n:
                return candidate % 2**bits
