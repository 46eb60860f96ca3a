import pytest

from islr6.practice import check


@pytest.fixture
def checker():
    """`checker(SEED=2)` is `check`, called as if from a notebook that has these variables."""

    def make(**variables):
        return eval("lambda *part, **given: check(*part, **given)", {"check": check, **variables})

    return make
