"""The exceptions of error.hpp. Ctrl-C raises KeyboardInterrupt."""

import re
from typing import Any


class Error(Exception):
    """What Grundy raises. The message names the cause and, where there is one, the fix."""

    partial: Any = None
    """What stopped work had established: a PartialSolution, Period, Quotient, Study or Check."""


class BadInput(Error, ValueError):
    """The notation, a file, an option or a move of your rules is wrong."""


class OutOfReach(Error):
    """The answer lies beyond a limit of size or memory, or beyond what is known."""


class OutOfTime(Error, TimeoutError):
    """`time_limit` has passed."""


class IoError(Error, OSError):
    """Reading or writing a file failed."""


class GrundyWarning(UserWarning):
    """Input was read as it stands but may have been meant otherwise, or an answer is not proved."""


def from_library(kind: str, message: str, partial: object) -> Error:
    """For the binding: the exception of that class."""
    error: Error = globals()[kind](with_keywords(message))
    error.partial = partial
    if partial is not None and str(partial) != repr(partial):
        error.add_note(f"Established so far, and kept as `partial`:\n{partial}")
    return error


# Each flag of the program that a message may name, with the argument that stands for it.
_KEYWORDS = {
    "--certificate": "certificate",
    "--edge-counts": "edge_counts",
    "--fold": "fold",
    "--format": "format",
    "--from": "first",
    "--graph-format": "graph_format",
    "--heaps": "heaps",
    "--lang": "language",
    "--memory": "memory",
    "--misere": "misere",
    "--mod": "modulus",
    "--out": "out",
    "--sample": "sample",
    "--store": "store",
    "--checkpoint": "checkpoint",
    "--time-each": "time_each",
    "--time-limit": "time_limit",
    "--to": "last",
    "--trust-guess": "trust_guess",
    "--values": "values",
}

# Advice that takes another form in Python.
_PHRASES = {
    "`grundy guess --to N`": "`guess(game, last)`",
    "`grundy period GAME --to N`": "`period(game, last)`",
    "`grundy table --losing`": "`Session.losing`",
    "`grundy table`": "`table`",
    "`grundy solve`": "`solve`",
    "`grundy games`": "`Session.games()`",
    "`--sample all`": "`sample='all'`",
    "--range 1..100": "`last=100`",
    ", or a list with --games FILE": ", or a list of them",
    "that --json lists": "that `formula` holds",
}

_WORDS = "text|plain|csv|python|edges|graph6|digraph6|sparse6|dot|dimacs|adjacency"

# Quoted text, and a command with the rest of its clause, match first so that they stay as they are.
_FLAG = re.compile(
    "|".join(map(re.escape, _PHRASES))
    + rf"""| (?<!\w)'[^'\n]*' | `grundy\ [^;\n]*
      | (?<!\S)(?P<flag>--[a-z-]+) (\ ((?P<value>[A-Z]\b|\d[\w^+*]*) | (?P<word>{_WORDS})\b))?""",
    re.VERBOSE,
)


def with_keywords(message: str) -> str:
    """The library names an option by its flag: `--mod 10^9+7` becomes `modulus=10**9+7`."""
    return _FLAG.sub(_as_keyword, message)


def _as_keyword(found: re.Match[str]) -> str:
    keyword = _KEYWORDS.get(found["flag"])
    if keyword is None:
        return _PHRASES.get(found[0], found[0])
    if found["word"]:
        return f"`{keyword}={found['word']!r}`"
    return f"`{keyword}={found['value'].replace('^', '**')}`" if found["value"] else f"`{keyword}`"
