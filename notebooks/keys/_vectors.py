"""The kind of answer that the labs need for slopes, weights and loadings."""

import numpy as np

from islr6.practice import Verdict, typed
from islr6.practice.answers import Number
from islr6.practice.typed import Unreadable


class Numbers(Number):
    """A vector or a matrix, read row by row. It takes the options of `Number`, but not `unsure`."""

    def _read(self, value):
        vector = np.array([typed.number(item) for item in typed.items(value)])
        others = [t for ts in self.mistakes.values() for t in self._each(ts, vector)]
        if not others and not self._each(self.sound, vector):
            raise Unreadable(f"Give {np.size(self.sound[0])} numbers. This has {len(vector)}.")
        return vector

    def _each(self, targets, value):
        is_several = isinstance(targets, list | tuple) and all(map(np.ndim, targets))
        vectors = map(np.ravel, targets if is_several else [targets])
        return [vector for vector in vectors if len(vector) == len(value)]

    def _best(self, value, targets, share=1):
        return super()._best(value, self._each(targets, value), share)

    def _match(self, value, target, share=1):
        pairs = zip(value.tolist(), target.tolist(), strict=True)
        return max(Number._match(self, *pair, share) for pair in pairs)

    def _is_rough(self, value):
        return any(
            all(typed.agrees(*pair) or typed.roughly_agrees(*pair) for pair in pairs)
            for pairs in (
                zip(value.tolist(), t, strict=True) for t in self._each(self.sound, value)
            )
        )

    def _unmatched(self, value):
        return Verdict("wrong", self.otherwise, is_unmatched=True)
