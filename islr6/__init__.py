"""Subset selection, shrinkage and dimension reduction. Every method returns a `ModelPath`."""

import sys
from importlib import import_module
from typing import Any

from islr6 import r
from islr6.bootstrapping import bootstrap
from islr6.components import pcr, pls
from islr6.leverage import leave_one_out
from islr6.path import Model, ModelPath
from islr6.screening import screen
from islr6.selection_criteria import adjusted_r2, aic, bic, choices, cp, criteria
from islr6.shrinkage import elastic_net, lasso, ridge, wide_ridge
from islr6.stepwise import step, step_by_p
from islr6.subsets import backward, best_subset, forward, least_squares
from islr6.tables.datasets import load
from islr6.tables.design_matrix import design, design_new_rows
from islr6.thresholding import grahtp
from islr6.validation import bias_variance, cross_validate, score

# Copies of your_own_data from release 0.1.0 import this module by its earlier name.
sys.modules["islr6.columns"] = sys.modules["islr6.tables.columns"]

# These need libraries that are slow to load, or that Colab lacks, so they load on first use.
_LAZY = {
    "METHODS": "comparison",
    "PathCV": "comparison",
    "compare": "comparison",
    "diagnose": "diagnostics",
    "read_table": "tables.reading",
}

__all__ = [
    "Model",
    "ModelPath",
    "adjusted_r2",
    "aic",
    "backward",
    "best_subset",
    "bias_variance",
    "bic",
    "bootstrap",
    "choices",
    "cp",
    "criteria",
    "cross_validate",
    "design",
    "design_new_rows",
    "elastic_net",
    "forward",
    "grahtp",
    "lasso",
    "least_squares",
    "leave_one_out",
    "load",
    "pcr",
    "pls",
    "r",
    "ridge",
    "score",
    "screen",
    "step",
    "step_by_p",
    "wide_ridge",
    *_LAZY,
]


def __getattr__(name: str) -> Any:
    if name in ("comparison", "diagnostics", "filters", "own_data", "plots", "show"):
        return import_module(f"islr6.{name}")
    if name not in _LAZY:
        raise AttributeError(f"module 'islr6' has no attribute {name!r}")
    return getattr(import_module(f"islr6.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
