"""The two ways in which input can be wrong."""

import difflib
from collections.abc import Collection


class InputError(Exception):
    """A mistake that the user must fix. It stops the run and is shown without a traceback."""


class Unusable(Exception):
    """One file or sentence cannot be used. It is left out, and the message is its reason."""


def require_known(kind: str, name: object, known: Collection[str]) -> None:
    """Stop, with the likeliest spelling, unless the name is one of those known."""
    if name not in known:
        close = difflib.get_close_matches(str(name).lower(), known, n=1)
        hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(sorted(known))}."
        raise InputError(f"Unknown {kind} {name!r}. {hint}")
