"""The exceptions of error.hpp. Ctrl-C raises KeyboardInterrupt."""

import re


class Error(Exception):
    """What Grundy raises. The message names the cause and, where there is one, the fix."""


class BadInput(Error, ValueError):
    """The notation, a file, an option or a move of your rules is wrong."""


class OutOfReach(Error):
    """The answer lies beyond a limit of size or memory, or beyond what is known."""


class OutOfTime(Error, TimeoutError):
    """`time_limit` has passed."""


class IoError(Error, OSError):
    """Reading a file failed."""


_KEYWORDS = {
    "--from": "first",
    "--to": "last",
    "--heaps": "heaps",
    "--mod": "modulus",
    "--misere": "misere",
    "--trust-guess": "trust_guess",
    "--time-limit": "time_limit",
    "--memory": "memory",
}


# Quoted text, and a command with the rest of its clause, match first so that they stay as they are.
_FLAG = re.compile(
    r"""(?<!\w)'[^']*' | `grundy\ [^;]*
      | (?<!\S)(?P<flag>--[a-z-]+) (\ (?P<value>[A-Z]\b|\d[\w^+*]*))?""",
    re.VERBOSE,
)


def with_keywords(message: str) -> str:
    """The library names an option by its flag: `--mod 10^9+7` becomes `modulus=10**9+7`."""
    return _FLAG.sub(_as_keyword, message)


def _as_keyword(found: re.Match[str]) -> str:
    keyword = _KEYWORDS.get(found["flag"])
    if keyword is None:
        return found[0]
    return f"`{keyword}={found['value'].replace('^', '**')}`" if found["value"] else f"`{keyword}`"
