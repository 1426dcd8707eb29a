import pytest
from hypothesis import given
from hypothesis import strategies as st

from prosyntax.language.sentences import Filters, sentence_spans, split_utterances
from prosyntax.language.tokens import parser_tokens, spoken_form
from prosyntax.language.words import bare, letters, spoken_words


def test_typographic_text_gives_the_same_words_as_plain_text():
    assert spoken_words("\u201cIt\u2019s late\u2014go\u2026now\u201d") == spoken_words('"It\'s late--go...now"')
    assert [bare(w) for w in spoken_words("It's late--go , forty-two 1,000")] == [
        "it's",
        "late",
        "go",
        "forty-two",
        "1,000",
    ]


@pytest.mark.parametrize(
    ("word", "said"),
    [
        ("Mr.", "mister"),
        ("$21,", "twenty one dollars"),
        ("1984", "nineteen eighty four"),
        ("1960s", "nineteen sixties"),
        ("3rd", "third"),
        ("007", "zero zero seven"),
        ("2.5%", "two point five percent"),
        ("(Müller's)", "muller's"),
        ("well-known", "well known"),
        ("rev", "rev"),
    ],
)
def test_the_aligner_gets_what_is_said(word, said):
    assert " ".join(spoken_form(word)) == said


def test_the_parser_gets_treebank_tokens():
    words = spoken_words("\"Mr. Lee's boys' well-known dog cannot, I don't think, eat 'em (3.5).\"")
    expected = "\" Mr. Lee 's boys ' well - known dog can not , I do n't think , eat 'em ( 3.5 ) . \""
    assert parser_tokens(words) == expected.split()


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The U.S.'s anti-U.S. co-worker's e-mail", "The U.S. 's anti-U.S. co-worker 's e-mail"),
        ("John F. Kennedy Jr.'s plan B.", "John F. Kennedy Jr. 's plan B ."),
        ("JOHN F. KENNEDY WON.", "John F. kennedy won ."),
        ('"Acme Inc. left the U.S."', '" Acme Inc. left the U.S. . "'),
        ("Uh-huh, mm-hmm, so do I.", "Uh-huh , mm-hmm , so do I ."),
        ("a ten-fold non-re-entry, one-a-day re- pre--so", "a ten-fold non-re-entry , one - a - day re - pre -- so"),
        ("core-based gate-keeper top-gated", "core - based gate - keeper top - gated"),
    ],
)
def test_abbreviations_and_hyphens_as_in_the_revised_treebank(text, tokens):
    assert parser_tokens(text.split()) == tokens.split()


@given(st.text())
def test_no_letter_is_lost_or_made_up(text):
    words = spoken_words(text)
    assert all(map(letters, words))
    assert letters("".join(parser_tokens(words))) == letters("".join(words))
    assert all(spoken_form(word) for word in words)


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("He left. She stayed! Why?", [2, 2, 1]),
        ("Dr. Lee met J. Smith in the U.S. Army.", [9]),
        ('"Why?" he asked. "So do I." Then it ended.', [3, 3, 3]),
        ('"Go!" I said. "Why?" Mr. Lee asked. "Now!" Nobody moved.', [3, 4, 1, 2]),
        ("it rained. we left", [2, 2]),
    ],
)
def test_sentences_end_where_a_reader_ends_them(text, lengths):
    assert [end - start for start, end in sentence_spans(spoken_words(text))] == lengths


def test_the_papers_filters_drop_short_sentences_and_fragments():
    text = "and that was all of it. Yeah. We moved there last year. so it goes on and on."
    utterance = {"id": "t", "words": spoken_words(text), "is_sentence": None, "reason": None}
    rows = split_utterances([utterance], True, Filters(min_words=5, max_words=None, drop_fragments=True))
    fragment = "fragment: starts in lower case"
    assert [row["reason"] for row in rows] == [fragment, "fewer than 5 words", None, fragment]
