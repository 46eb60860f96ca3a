"""`python -m islr6` is the `islr6` command."""

from islr6.workbook.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
