"""One set of plots for every method. Each draws on `ax`, or on a new figure, and returns it."""

from islr6.plots.models import comparison, slopes
from islr6.plots.paths import coefficients, criteria, curves, cv_curve, membership
from islr6.plots.residuals import diagnostics
from islr6.plots.theme import BLUE, GREEN, GREY, INK, ORANGE, PALETTE, RED, literal, use_theme

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PALETTE",
    "RED",
    "coefficients",
    "comparison",
    "criteria",
    "curves",
    "cv_curve",
    "diagnostics",
    "literal",
    "membership",
    "slopes",
    "use_theme",
]
