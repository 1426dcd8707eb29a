"""The cues to accent and phrasing that a sentence's text and tree give, and the two rules of thumb."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from prosyntax.dataset.folds import natural
from prosyntax.files.ragged import flat, list_lengths
from prosyntax.files.schemas import Row
from prosyntax.language.columns import map_words
from prosyntax.language.words import OTHER_COMMAS, OTHER_FINAL_MARKS, bare
from prosyntax.prosody.events.words import BOUNDARIES, Words, labels_of, neighbour
from prosyntax.syntax.trees import CLOSE

# The Penn Treebank's tags, and then those of Universal Dependencies.
_NOUN_TAG = "NN|NOUN|PROPN"
_CONTENT_TAG = f"VB|JJ|RB|CD|UH|FW|VERB|ADJ|ADV|NUM|INTJ|{_NOUN_TAG}"
_FINAL_MARKS = re.compile(rf"[,;:.!?){OTHER_FINAL_MARKS}{OTHER_COMMAS}]\W*$|--\W*$")


def _tree_cues(symbols: Sequence[str], advance: Sequence[int]) -> list[Row]:
    """For each word: its tags, the largest phrases that it ends and begins, and the smallest that has the next too."""
    words: list[Row] = []
    stack: list[tuple[str, int, list[Row]]] = []
    for symbol, begun in zip(symbols, advance, strict=True):
        if symbol == CLOSE:
            label, first, junctures = stack.pop()
            size = len(words) - first
            words[-1] |= {"ends": label, "ends_size": size, "closed": words[-1]["closed"] + 1}
            words[min(first, len(words) - 1)] |= {"begins": label, "begins_size": size}
            for word in junctures:
                word |= {"joined_by": label, "joined_size": size}
        elif symbol[0] == "(":
            stack.append((symbol[1:], len(words), []))
        elif begun:
            if words:
                next(phrase for phrase in reversed(stack) if phrase[1] < len(words))[2].append(words[-1])
            words.append({"tag": symbol, "last_tag": symbol, "parent": stack[-1][0], "depth": len(stack), "closed": 0})
        else:
            words[-1]["last_tag"] = symbol
    return words


def _word_cues(kept: pa.Table) -> pd.DataFrame:
    """Frequency, pointwise mutual information with the next word, and words since the recording last had this one."""
    lengths = list_lengths(kept["words"])
    types = map_words(bare, kept["words"]).flatten().dictionary_encode().indices.to_numpy().astype(np.float64)
    words = pd.DataFrame({"type": types, "next": neighbour(types, lengths, 1)})
    count = words.groupby("type")["type"].transform("size").to_numpy()
    together = words.groupby(["type", "next"])["type"].transform("size").to_numpy()
    ids = kept["sentence_id"].to_pylist()
    rank = np.argsort(sorted(range(len(ids)), key=lambda at: natural(ids[at])))
    said = words.assign(recording=np.repeat(kept["recording"].to_numpy(), lengths), rank=np.repeat(rank, lengths))
    said = said.sort_values(["recording", "rank"], kind="stable").assign(place=np.arange(len(said)))
    return pd.DataFrame(
        {
            "frequency": np.log(count / len(words)),
            # A pair that is seen once says only that its words are rare.
            "cooccurrence": np.log(np.where(together > 1, together, np.nan) * len(words) / count / np.roll(count, -1)),
            "since_given": said.groupby(["recording", "type"])["place"].diff().sort_index(),
        }
    )


def text_words(kept: pa.Table, labels: Sequence[Row]) -> Words:
    lengths = list_lengths(kept["words"])
    trees = zip(kept["symbols"].to_pylist(), kept["advance"].to_pylist(), strict=True)
    names = "tag last_tag parent ends begins joined_by depth closed ends_size begins_size joined_size"
    cues = pd.DataFrame([word for tree in trees for word in _tree_cues(*tree)], columns=names.split())
    sentence = np.repeat(np.arange(len(lengths)), lengths)
    marks = pd.Series([(_FINAL_MARKS.search(word) or [""])[0][:1] for word in flat(kept["words"])])
    is_noun = cues["tag"].str.match(_NOUN_TAG)
    compound = cues.groupby([sentence, (~is_noun | (marks.shift() != "")).cumsum(), is_noun])
    phrase = cues.groupby([sentence, (marks.shift() != "").cumsum()])
    cues = cues.join(_word_cues(kept)).assign(
        mark=marks,
        syllables=flat(kept["syllables"]),
        position=cues.groupby(sentence).cumcount(),
        remaining=cues.groupby(sentence).cumcount(ascending=False),
        since_mark=phrase.cumcount(),
        until_mark=phrase.cumcount(ascending=False),
        nouns_before=compound.cumcount().where(is_noun),
        nouns_after=compound.cumcount(ascending=False).where(is_noun),
    )
    for name in ("tag", "mark", "begins", "begins_size", "frequency", "cooccurrence", "syllables"):
        for step in (-2, -1, 1, 2) if name in ("tag", "frequency") else (-1, 1):
            cues[f"{name}{step:+}"] = cues.groupby(sentence)[name].shift(-step)
    rules = {("accent", "content words"): cues["tag"].str.match(_CONTENT_TAG).to_numpy()}
    rules |= {(event, "punctuation"): (marks != "").to_numpy() for event in BOUNDARIES}
    cues = cues.astype(dict.fromkeys(cues.select_dtypes(exclude="number"), "category"))
    return Words(kept, cues.add_prefix("text:"), labels_of(kept, labels), rules)
