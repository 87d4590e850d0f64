"""Python's numbers and collections, as the notation of positions."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np

from grundy._arguments import Number, abridged, digits, natural

Positions: TypeAlias = "Number | str | Iterable[Positions]"


def notation(items: Iterable[Positions]) -> str:
    """A list keeps its brackets, so the game decides whether it is one position or several."""
    items = list(items)
    if not any(map(_is_list, items)):
        return " ".join(item if isinstance(item, str) else _number(item) for item in items)
    words = []
    for i, item in enumerate(items):
        if isinstance(item, str):
            words.append(item)
            continue
        if i > 0 and not isinstance(items[i - 1], str):
            words.append("+")  # Where positions have any length, two lists would otherwise be one.
        words.append(_list(item))
    return " ".join(words)


def _is_list(item: Positions) -> bool:
    return not isinstance(item, int | str) and isinstance(item, Iterable)


def _list(item: Positions) -> str:
    if isinstance(item, np.ndarray):
        item = item.tolist()
    if isinstance(item, bytes | bytearray | Mapping):
        raise TypeError(f"a position must be numbers or a str, not {abridged(item)}")
    items = list(item) if isinstance(item, Iterable) else [item]
    if any(issubclass(kind, Iterable) for kind in set(map(type, items))):
        return notation(items)
    return f"({','.join(map(_number, items))})"


def _number(item: object) -> str:
    return digits(natural(item, "a position"))
