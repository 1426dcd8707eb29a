"""The ways in which input can be wrong."""

import difflib
from collections import Counter
from collections.abc import Collection


class InputError(Exception):
    """A mistake that the user must fix. It stops the run and is shown without a traceback."""


class WrongBuild(InputError):
    """The installed PyTorch cannot use the GPU that a job was given, and no retry will change that."""


class Unusable(Exception):
    """One file or sentence cannot be used. It is left out, and the message is its reason."""


def require_known(kind: str, name: object, known: Collection[str]) -> None:
    """Stop, with the likeliest spelling, unless the name is one of those known."""
    if name not in known:
        close = difflib.get_close_matches(str(name).lower(), known, n=1)
        hint = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(sorted(known))}."
        raise InputError(f"Unknown {kind} {name!r}. {hint}")


def reason_kind(reason: str) -> str:
    """A reason's cause, without the particulars (paths, ids and values) that follow its colon."""
    return reason.partition(": ")[0]


def require_few_faults(reasons: Collection[str], tried: int, largest_share: float, what: str, then: str = "") -> None:
    """Stop if more than `max_excluded_share` is at fault, with the commonest kinds of reason and one in full."""
    if len(reasons) > largest_share * tried:
        kinds = Counter(map(reason_kind, reasons)).most_common(3)
        example = next(reason for reason in reasons if reason_kind(reason) == kinds[0][0])
        counted = "; ".join(f"{kind} ({count:,})" for kind, count in kinds)
        in_full = "" if example == kinds[0][0] else f" For example: {example}."
        raise InputError(
            f"{len(reasons):,} of {tried:,} {what}, more than max_excluded_share ({largest_share:.0%}). "
            f"Most often: {counted}.{in_full}{then}"
        )
