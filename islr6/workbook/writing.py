"""Write a user's files so that no interruption leaves half of one."""

import os
import shutil
import stat
from pathlib import Path


def is_read_only(path: Path) -> bool:
    """Renaming could replace such a file, and an administrator could write to it. We do neither."""
    return path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def write(path: Path, data: bytes) -> None:
    """Swap in a complete new file."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")  # a hidden one may stay hidden
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
