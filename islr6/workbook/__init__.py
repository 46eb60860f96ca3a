"""The `islr6` command: run, check and copy the notebooks."""
