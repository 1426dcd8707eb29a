"""The LABELS of a corpus: each spoken word's events, tied to it by its characters."""

from collections.abc import Iterable, Sequence

from prosyntax.align.matching import match_labels
from prosyntax.errors import InputError, Unusable, require_few_faults
from prosyntax.files.schemas import EVENTS, Row, Utterance
from prosyntax.prosody.events.label_files import Source
from prosyntax.prosody.events.tobi import LabelledWord, events_of


def _joined(parts: Sequence[LabelledWord]) -> LabelledWord:
    """A word that was labelled in parts has all their tones, and the break after the last."""
    if not parts:
        return LabelledWord("", None, None)
    known = all(part.tones is not None for part in parts)
    return LabelledWord("", sum((part.tones or () for part in parts), ()) if known else None, parts[-1].break_index)


def label_words(utterances: Iterable[Utterance], source: Source, largest_share: float) -> tuple[list[Row], Row]:
    """A row for each labelled utterance, and an account. An utterance without labels is no fault."""
    rows, failures, ids = [], {}, []
    for utterance in (utterance for utterance in utterances if not utterance["reason"]):
        ids.append(utterance["id"])
        try:
            if not (found := source(utterance["id"])):
                continue
            spans = match_labels(utterance["words"], [part.word for part in found], "the labelled text")
        except Unusable as error:
            failures[utterance["id"]] = str(error)
            continue
        words = [events_of(_joined(found[slice(*span)] if span else ())) for span in spans]
        rows.append({"utterance": utterance["id"]} | {event: [word[event] for word in words] for event in EVENTS})
    for identifier, reason in failures.items():
        print(f"{identifier}: {reason}")
    what, then = "utterances have unusable labels", " This job's log lists them all."
    require_few_faults(failures.values(), len(rows) + len(failures), largest_share if rows else 0, what, then)
    if not rows:
        raise InputError(f"No labels have the id of any utterance, such as {ids[0]!r}.")
    return rows, {"utterances": len(ids), "labelled": len(rows), "unusable": len(failures)}
