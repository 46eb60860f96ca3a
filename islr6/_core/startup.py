"""Let Ctrl-C end the `islr6` command quietly in the second that its imports take.

Python imports the package before any line of the command runs, so this is the package's first
import. It does nothing in a notebook or in any other program.
"""

import os
import signal
import sys
from pathlib import Path

# While `python -m islr6` is still importing, sys.argv does not name it.
_first = next(iter(sys.argv), "")
_program = sys.orig_argv[-len(sys.argv) :][0] if _first == "-m" else Path(_first).stem
if _program == "islr6" and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))
