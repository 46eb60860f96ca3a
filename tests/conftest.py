import json
from functools import cache
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings

import islr6

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")

RESULTS = Path(__file__).parent / "reference" / "results"


@pytest.fixture(scope="session")
def from_r():
    """`from_r(name)` is what the reference script of that name recorded."""
    return cache(lambda name: json.loads((RESULTS / f"{name}.json").read_text(encoding="utf-8")))


@pytest.fixture
def hitters():
    return islr6.design(islr6.load("Hitters").dropna(), "Salary")
