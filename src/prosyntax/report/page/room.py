"""The bytes that each part of the page may take, so that the whole stays under 10 MB. Audio is not counted."""

from collections.abc import Iterable, Iterator

FOR_TABLES, FOR_FIGURES, FOR_EXAMPLES = 3_000_000, 3_000_000, 2_000_000


def fitting(sizes: Iterable[int], room: int) -> Iterator[bool]:
    """Whether each part fits in what the parts before it have left."""
    for size in sizes:
        fits = size <= room
        room -= size if fits else 0
        yield fits
