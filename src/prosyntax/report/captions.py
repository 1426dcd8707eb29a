"""What each figure shows and how to read it, in plain words. A caption speaks only of what its figure has."""

from collections.abc import Callable, Iterator

from prosyntax.analysis.boundaries import FEWEST_WORDS
from prosyntax.analysis.information import NO_FINDING, NULL
from prosyntax.analysis.names import feature_name, listed, structure_name
from prosyntax.analysis.shares import UNDIVIDED
from prosyntax.config.conditions import WORD
from prosyntax.report.cells import Cells, Tables, grouped, is_recovered
from prosyntax.report.figures.selection import MOST_CATEGORIES, MOST_GROUPS, distinct, selected, source_table

_TRAINING = "training_curves"
_ABOUT_TRAINING = (
    "How surprising the validation sentences' trees were to each decoder after each pass over its training sentences, "
    "with a line for each fold. A line that still falls steeply at its end needed more passes."
)
_RECOVERED = (
    "What a decoder recovered from this much data can lie below or above the information, and its interval is none on "
    "the information."
)


def _structures(rows: list[Cells]) -> str:
    return " or ".join(map(structure_name, distinct(rows, "structure")))


def _shares(rows: list[Cells]) -> Iterator[str]:
    yield (
        f"The parts of each bar add up to all that a feature tells about {_structures(rows)}. Grey is the sentence's "
        "length, which anything with one value per word gives away, even noise."
    )
    if WORD in distinct(rows, "part"):
        yield (
            "Orange is what the estimate loses once each word's identity is known. Blue is what is left, and is the "
            "figure to quote."
        )
    if UNDIVIDED in distinct(rows, "part"):
        yield "Green is all that lies beyond length, where word identity was not controlled for."
    if any(round(float(row["nats"]), 2) < 0 for row in rows):
        yield "A part below zero is drawn to the left, and is to be taken from the others."
    if raised := distinct((r for r in rows if r["part"] == WORD and float(r["ci_high"] or 0) < 0), "feature"):
        yield f"For {listed(map(feature_name, raised))}, knowing the word raises the information."
    yield "Under each number is its 95% interval."


def _boundaries(rows: list[Cells]) -> Iterator[str]:
    yield (
        "Each feature's mean at the word before a boundary, with its 95% interval. On the left, boundaries grow in "
        "strength: 0 is a word with which no phrase ends. In a dependency tree a phrase is a word with its dependents, "
        "if it has any. On the right, boundaries within the sentence are sorted by the label of the largest phrase "
        f"that ends, for up to {MOST_CATEGORIES} labels, commonest first. A mean needs {FEWEST_WORDS} words. "
        "These are plain means: different words stand at different boundaries, and that is not controlled for."
    )


def _information(rows: list[Cells]) -> Iterator[str]:
    yield (
        "What each feature tells about the tree, beyond what is named beside it, with its 95% interval. An interval "
        "that reaches zero does not show that the feature tells anything."
    )
    if "none" in distinct(rows, "given"):
        yield "A row “with length” counts the sentence's length as prosody."
    if any(NULL in row["note"] for row in rows):
        yield "A parser made the trees from the punctuated text, so beyond that the true value is zero."
    if any(NO_FINDING in row["note"] for row in rows):
        yield "An open mark is no finding, since the decoder's own error could explain it."


def _groups(rows: list[Cells]) -> Iterator[str]:
    yield (
        f"The information about {_structures(rows)} in each group, from models of that group alone, with its 95% "
        f"interval. Up to {MOST_GROUPS} groups are shown, largest first. Longer sentences hold more information, so to "
        "compare two groups, use the comparisons at matched lengths."
    )


def _entropy(rows: list[Cells]) -> Iterator[str]:
    yield (
        "How uncertain a decoder was of the trees of sentences that it had not seen, given what is named beside each "
        "row, with the 95% interval. The further left, the more that helped. Each is too high by what the decoder has "
        "not learned. Two rows' intervals may overlap though their difference is clear, as they share their sentences."
    )


def _pointwise(rows: list[Cells]) -> Iterator[str]:
    yield (
        f"What a sentence's prosody tells about {_structures(rows)}, on average at each length and each depth of tree "
        "that enough sentences have. The band and the bars are 95% intervals. A longer sentence has more words to "
        "tell by, so a steady rise does not mean that each word tells more."
    )
    if "none" in distinct(rows, "given"):
        yield "The points “with length” count the sentence's length as prosody, so a rare length scores high."


def _location(rows: list[Cells]) -> Iterator[str]:
    yield (
        f"Where the information about {_structures(rows)} lies, beyond sentence length, with 95% intervals. On the "
        "left it is the mean for a word at each position."
    )
    if pooled := next((row["category"] for row in rows if row["by"] == "position" and "+" in row["category"]), None):
        yield f"The point apart, {pooled}, is the mean for a word at any later position."
    if "label" in distinct(rows, "by"):
        yield (
            f"By phrase label it is summed over the sentence, so common labels hold more; up to {MOST_CATEGORIES} are "
            "shown, largest first. A word counts under the smallest phrase that holds it."
        )
    if any(map(is_recovered, rows)):
        yield "A decoder writes from left to right, so a cue counts at the first symbol that it helps to predict."


def _learning_curve(rows: list[Cells]) -> Iterator[str]:
    yield (
        f"The estimates for {_structures(rows)} when each model learns from a quarter, half or all of its sentences. "
        "The bars are 95% intervals. If an estimate still rises, more data would raise it further."
    )


_FIGURES: dict[str, tuple[str, Callable[[list[Cells]], Iterator[str]]]] = {
    "shares": ("How each feature's information divides", _shares),
    "boundaries": ("How prosody changes at boundaries", _boundaries),
    "information": ("What each feature tells about the tree", _information),
    "groups": ("Information in each group", _groups),
    "entropy": ("How uncertain the trees remain", _entropy),
    "pointwise": ("Information by length and depth", _pointwise),
    "location": ("Where the information lies", _location),
    "learning_curve": ("Whether more data would help", _learning_curve),
}


def title(name: str) -> str:
    """Of `entropy`, say, of `pointwise.ami`, or of `training_curves`."""
    kind, _, corpus = name.partition(".")
    return "How the decoders learned" if kind == _TRAINING else _FIGURES[kind][0] + (f": {corpus}" if corpus else "")


def caption(name: str, tables: Tables) -> str:
    """Plain text, for the same names as `title`."""
    if name == _TRAINING:
        return _ABOUT_TRAINING
    selection = selected(name, tables)
    if not (rows := selection.rows):
        return selection.why_empty
    sentences = list(_FIGURES[name.partition(".")[0]][1](rows))
    if any(map(is_recovered, rows)):
        sentences.append(_RECOVERED)
    if len(grouped(selection.peers, "corpus")) > 1:
        sentences.append("The scales are the same for all corpora.")
    if any(row["synthetic"] == "True" for row in rows):
        sentences.append("A synthetic corpus is generated from a grammar, and says nothing about speech.")
    return " ".join([*sentences, f"The numbers are in tables/{source_table(name)}.csv."])
