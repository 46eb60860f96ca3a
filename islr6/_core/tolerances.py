"""What counts as zero, as a tie and as a copy. Each tolerance is here once, with its reason.

They are meant for the standardised problem, where every column and the response have length 1.
A stopping rule that is part of a method's definition, such as glmnet's, stays with that method.
"""

from typing import Any

import numpy as np

from islr6._core.inputs import Floats, Integers

EPSILON = float(np.finfo(float).eps)

# The relative error of a stored value, which has been through a few operations.
STORAGE_ERROR = 4 * EPSILON

# What a factorisation of a few hundred steps adds to a column. A shorter length is zero.
ARITHMETIC_ERROR = 200 * EPSILON

# Results that agree to ten digits are equal. The fastest solvers keep no more, and a closer
# contest would be decided by the machine's arithmetic, differently on another machine.
TIE = 1e-10

# The least size that may be divided by with ten digits left over.
SAFE_DIVISOR = 1e-6

# The relative error of a value that was saved in single precision, or to eight digits or more.
# R's `lm` takes about as much for aliasing.
SAVING_ERROR = float(np.finfo(np.float32).eps)

# A large offset magnifies that error, but columns further apart than this are never the same.
FURTHEST_COPY = 1e-5

# The step of a numerical derivative, which then keeps about nine digits.
DIFFERENCE_STEP = 1e-7

# Above this a leverage h is 1, since 1 − h has lost half its digits.
FULL_LEVERAGE = 1 - EPSILON**0.5

# A penalised fit has reached least squares when the mean squared gap between their fitted values
# is under this share of the test error. What is left to gain is then far below any standard error.
AS_GOOD_AS_UNPENALISED = 1e-4

# The Gram matrix holds squared lengths, so it cannot tell a pivot below this from zero.
SMALLEST_PIVOT = 1e-11

# On nearly collinear predictors, rounding may keep the lasso from meeting its optimality
# conditions more closely than this. A point that is further off is refused.
WORST_VIOLATION = 1e-7

# Added to a divisor that may be exactly zero, where a huge quotient is the right answer.
TINY = 1e-300


def tie_margin(value: Any) -> Any:
    """How far another number may be from `value`, or each of an array, and still tie with it."""
    return TIE * abs(value) + ARITHMETIC_ERROR


def first_largest(values: Floats) -> int:
    """The position of the largest value. Ties go to the first."""
    top = values.item(values.argmax())  # several times as quick as max, on a short array
    return int((values >= top - tie_margin(top)).argmax())


def largest_first(values: Floats) -> Integers:
    """The positions from the largest value to the smallest. Ties keep their order."""
    order = np.argsort(-values)
    falling = values[order]
    rank = np.cumsum(-np.diff(falling, prepend=falling[:1]) > tie_margin(falling))
    return order[np.lexsort([order, rank])]


def rss_to_beat(rss: float) -> float:
    """The RSS that a rival must get under, if its residuals are to be shorter and not tie."""
    length = rss**0.5
    return max(length - tie_margin(length), 0.0) ** 2
