"""What repeats R on purpose: its random stream, its fold recipes and glmnet's stopping rule."""

from islr6.r.coordinate_descent import cv_glmnet, glmnet
from islr6.r.stream import Stream

__all__ = ["Stream", "cv_glmnet", "glmnet"]
