"""Progress bars for long work."""

from collections.abc import Iterable

from tqdm import tqdm


def progress_bar(items: Iterable | None, what: str, unit: str, progress: bool | None) -> tqdm:
    """Always shown if `progress` is True, never if False; if None, on a terminal after 2 s."""
    return tqdm(
        items,
        desc=what,
        unit=f" {unit}",
        disable=None if progress is None else not progress,
        delay=0 if progress else 2,
        leave=bool(progress),
    )
