"""What `language` chooses, and what it refuses. The sentences here are made up."""

import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from projects import DEFAULTS, corpus_for, edit, synthetic_words, write_word_table
from treebanks import treebank

from prosyntax.align.intervals import Alignment
from prosyntax.align.matching import match_labels
from prosyntax.align.timings import time_words
from prosyntax.errors import InputError, Unusable
from prosyntax.estimators.inputs import read_feature
from prosyntax.files.schemas import Joined
from prosyntax.files.tables import from_rows, read_rows, read_table
from prosyntax.files.textgrids import Interval
from prosyntax.language.identification import require_language
from prosyntax.language.phones import is_nucleus
from prosyntax.language.registry import language_of, listed_languages
from prosyntax.language.sentences import sentence_spans
from prosyntax.language.syllables import SyllableCounter
from prosyntax.language.tokens import spoken_form
from prosyntax.language.words import bare, letters, spoken_words
from prosyntax.planning.checks import check
from prosyntax.planning.plan import Plan
from prosyntax.planning.settings import Config
from prosyntax.prosody.timing import duration, speaking_rate, word_duration

TEXTS = {
    "en": "We went to the market with her and they said that it was not open, so you have to wait for the bus.",
    "fr": "Nous sommes allés au marché avec elle et ils ont dit que ce n'était pas ouvert, mais il faut des sous.",
    "de": "Wir sind mit ihr auf den Markt gegangen und sie haben gesagt, dass er nicht offen ist, aber das geht.",
    "es": "Fuimos al mercado con ella y nos dijeron que no estaba abierto, pero hay que esperar por los demás.",
    "ru": "Мы пошли с ней на рынок, и они сказали, что он не открыт, так что нам надо было ждать автобус.",  # noqa: RUF001
    "zh": "我们 今天 和 她 去 了 图书馆 但是 他们 说 那里 没有 开门 所以 你 要 等",
}


def counter(code, lexicon=None):
    return SyllableCounter(None, language_of(code).speech, language_of(code).spelling, lexicon)


@pytest.mark.parametrize(
    ("code", "word", "said"),
    [
        ("fr", "Été,", "été"),
        ("fr", "e\u0301te\u0301", "été"),
        ("fr", "l'école", "l'école"),
        ("fr", "qu'\"", "qu'"),
        ("fr", "dix-sept", "dix sept"),
        ("fr", "21%", "vingt et un pour cent"),
        ("fr", "3,5", "trois virgule cinq"),
        ("fr", "Dr.", "dr"),
        ("de", "Größe", "größe"),
        ("de", "1963", "neunzehnhundertdreiundsechzig"),
        ("de", "2.000€", "zweitausend euro"),
        ("hi", "नमस्ते।", "नमस्ते"),
        ("th", "ที่นี่", "ที่นี่"),
        ("yo", "Ọ̀rọ̀,", "ọ̀rọ̀"),
        ("ko", "한국어", "한국어"),
        ("yo", "12", "12"),
    ],
)
def test_the_aligner_gets_what_is_said_with_every_accent(code, word, said):
    speech = language_of(code).speech
    assert " ".join(spoken_form(word, speech)) == said
    assert match_labels([word, "a"], [*said.split(), "a"], speech=speech)[0] == (0, len(said.split()))


@given(st.text(), st.sampled_from([*listed_languages(), language_of("hi"), language_of("ar")]))
def test_any_word_has_a_spoken_form_and_a_count(text, language):
    for word in spoken_words(text):
        assert all(said := spoken_form(word, language.speech))
        assert not word.isalpha() or letters("".join(said)) == letters(word)
        count, source = counter(language.code)(word, 0)
        assert (count == 0) == (source == "none")


@given(st.integers(0, 10**16), st.sampled_from(["", ",5", ".25", ".3.2024"]), st.sampled_from(listed_languages()))
def test_a_number_matches_its_own_reading(number, rest, language):
    said = spoken_form(f"{number}{rest}", language.speech)
    assert match_labels([f"{number}{rest}", "x"], [*said, "x"], speech=language.speech)[0] == (0, len(said))


def test_marks_of_other_scripts_part_words_and_sentences():
    words = spoken_words("我们 去\uff0c你 呢\uff1f好\u3002")
    assert ([bare(word) for word in words], sentence_spans(words)) == (
        ["我们", "去", "你", "呢", "好"],
        [(0, 4), (4, 5)],
    )


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        ("fr", "été:2 table:1 que:1 les:1 année:2 société:3 poète:2 aujourd'hui:3 qu'elle:1 voyage:2 naïf:2 21:3"),
        ("de", "Höhle:2 Feuer:2 Theater:3 Nation:2 Quelle:2 Häuser:2"),
        ("es", "día:2 ciudad:2 leer:2 guerra:2 y:1"),
        ("ru", "молоко:3 мой:1 её:2 в:1"),
        ("zh", "我们:2 图书馆:3"),
        ("ko", "한국어:3"),
        ("ja", "きょねん:2 コーヒー:2 図書館:0"),
        ("yo", "ọmọdé:3 ìyá:2 12:0"),
        ("pcm", "make:1 wahala:3 oyinbo:3"),
        ("ar", "مدرسة:0"),
        ("hi", "नमस्ते:0"),
    ],
)
def test_syllables_by_a_rule_that_suits_the_script(code, counts):
    words = [pair.partition(":")[0] for pair in counts.split()]
    assert " ".join(f"{word}:{counter(code)(word, 0)[0]}" for word in words) == counts


def test_own_counts_come_before_a_lexicon_phones_and_spelling(tmp_path):
    (tmp_path / "fr.dict").write_text("parlent\t0.99\t0.1\tp a ʁ l\nusure\ty z y ʁ\n")
    count = counter("fr", tmp_path / "fr.dict")
    found = [count("parlent", 3, 4), count("Parlent.", 3), count("usure", 0), count("pays", 2), count("chat", 0)]
    assert found == [(4, "own"), (1, "lexicon"), (2, "lexicon"), (2, "phones"), (1, "spelling")]
    with pytest.raises(Unusable, match="not a count"):
        count("chat", 0, 1.5)
    (tmp_path / "words.txt").write_text("parlent\nusure\n")
    with pytest.raises(InputError, match="is no `lexicon`"):
        counter("fr", tmp_path / "words.txt")


def test_nuclei_in_the_ipa():
    vowels = "yː ʏ ɑ̃ ẽ ɯ aɪ̯ ˈe a˥˩ n̩ ŋ̍ AH0"  # noqa: RUF001
    assert all(map(is_nucleus, vowels.split()))
    assert not any(map(is_nucleus, "j ɥ w ɐ̯ ʁ tɕʰ y Y".split()))  # noqa: SIM905
    alignment = Alignment([Interval(0, 0.2, "tu")], [Interval(0, 0.1, "t"), Interval(0.1, 0.2, "y")], 1)
    timed = [time_words({"id": "u", "words": ["tu"]}, alignment, 0, language_of(c).speech) for c in ("fr", "en")]
    assert [row["vowels"] for row in timed] == [[1], [0]]


def test_a_word_without_syllables_has_no_duration():
    kept = from_rows([{"starts": [0, 1, 2], "ends": [0.4, 1.3, 2.1], "syllables": [2, 0, 1]}], Joined)
    np.testing.assert_array_equal(duration(kept, required=False), [200, np.nan, 100])
    np.testing.assert_allclose(speaking_rate(kept, required=False), [6, np.nan, 6])
    assert word_duration(kept).tolist() == [400, 300, 100]
    with pytest.raises(InputError, match="word_duration"):
        duration(kept)


@pytest.mark.parametrize("written", TEXTS)
@pytest.mark.parametrize("stated", TEXTS)
def test_text_in_another_language_is_refused(written, stated):
    words = TEXTS[written].split() * 5
    if written == stated:
        assert require_language(words, language_of(stated).stated) is None
    else:
        with pytest.raises(InputError, match=f"not in the language {stated}"):
            require_language(words, language_of(stated).stated)


@given(st.lists(st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=8), max_size=200))
def test_made_up_words_are_no_other_language(words):
    assert require_language(words, language_of("en").stated) is None


def test_text_without_spaces_is_refused():
    with pytest.raises(InputError, match="spaces between its words"):
        require_language([TEXTS["zh"].replace(" ", "")], language_of("zh").stated)


def test_french_stops_as_english_unless_the_check_is_off(tmp_path):
    (tmp_path / "a.conllu").write_text(treebank(60))
    with pytest.raises(InputError, match="It looks like fr"):
        planned(tmp_path, format="conllu", path=str(tmp_path / "a.conllu"))
    assert planned(tmp_path, format="conllu", path=str(tmp_path / "a.conllu"), check_language=False).index.words == [
        312
    ]


def planned(folder, **corpus):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        check(plan := Plan(Config.checked(DEFAULTS | {"corpora": {"c": corpus}})))
    return plan["c"]


def test_a_language_chooses_its_models_and_each_can_be_overridden():
    assert corpus_for(format="audio", path="a").files == {
        "acoustic_model": "resources/mfa/v3.0.0/acoustic/english_us_arpa.zip",
        "dictionary": "resources/mfa/v3.0.0/dictionary/english_us_arpa.dict",
        "model_dir": "resources/stanza/en/constituency/default",
        "recogniser": "resources/speech_models/facebook/wav2vec2-base-960h",
        "text_encoder": "resources/text_encoders/google-t5/t5-base",
    }
    assert corpus_for(format="audio", path="a", language="French", celex="english.cd").files == {
        "acoustic_model": "resources/mfa/v3.0.0/acoustic/french_mfa.zip",
        "dictionary": "resources/mfa/v3.0.0/dictionary/french_mfa.dict",
        "model_dir": "resources/stanza/fr/dependency/default",
        "text_encoder": "resources/text_encoders/FacebookAI/xlm-roberta-base",
    }
    own = {"align": {"acoustic_model": "train"}, "syntax": "dependency", "text_encoder": "scratch"}
    german = corpus_for(format="audio", path="a", language="de-CH", numbers="digits", filled_pauses="aso", **own)
    assert german.files == {
        "acoustic_model": "results/corpora/c/acoustic_model.zip",
        "dictionary": "resources/mfa/v3.0.0/dictionary/german_mfa.dict",
        "model_dir": "resources/stanza/de/dependency/default",
    }
    assert (spoken_form("12", german.language.speech), german.language.filled_pauses) == (("12",), ["aso"])


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ({"format": "audio", "language": "yo"}, "no acoustic model of MFA's"),
        ({"format": "audio", "language": "yo", "align": {"acoustic_model": "train"}}, "no dictionary of MFA's"),
        ({"format": "word_table", "language": "yo"}, "no dependency parser for the language yo. Give `trees`"),
        ({"format": "word_table", "language": "fr", "syntax": "constituency"}, "Set `syntax: dependency`"),
        ({"format": "word_table", "language": "Frensh"}, "Did you mean 'french'"),
    ],
)
def test_a_language_without_models_says_what_is_missing(corpus, message):
    with pytest.raises(InputError, match=message):
        _ = corpus_for(path="a", **corpus).files


def test_the_listed_parsers_are_stanzas_own():
    from stanza.resources.default_packages import default_constituency, default_treebanks

    for language in listed_languages():
        assert ("constituency" in language.parsers) == (language.stanza_code in default_constituency)
        assert ("dependency" in language.parsers) == (language.stanza_code in default_treebanks)


def in_arabic_letters(word):
    return "".join(unicodedata.lookup("ARABIC LETTER " + ("BEH", "SEEN", "MEEM", "LAM")[ord(c) % 4]) for c in word)


def test_a_corpus_without_syllables_is_refused_duration_and_still_exports(project):
    sentences = synthetic_words(60)
    for sentence in sentences:
        sentence["words"] = list(map(in_arabic_letters, sentence["words"]))
        sentence["tree"] = f"(S {' '.join(f'(X {word})' for word in sentence['words'])})"
    corpus = write_word_table(project.folder, sentences) | {"language": "apc"}
    with pytest.raises(InputError, match="word_duration"):
        planned(project.folder, **corpus, conditions=["duration"])
    project.configure(corpora={"c": corpus}, conditions=["word_duration"], structures=["pos"], folds=2)
    project.run(target := "results/corpora/c/words.parquet")
    for word in read_rows(dict, project.folder / target):
        assert np.isnan(word["duration"])
        assert word["word_duration"] == round(1000 * (word["end"] - word["start"]))
    durations = project.results / "corpora" / "c" / "features" / "duration.parquet"
    with pytest.raises(InputError, match="syllables of 100%"):
        read_feature(durations, read_table(durations)["sentence_id"])


def test_durations_stay_the_same_when_their_condition_comes_and_goes(tmp_path):
    corpus = write_word_table(tmp_path, synthetic_words(60)) | {"language": "pcm", "check_language": False}
    with_it, without = (planned(tmp_path, **corpus, conditions=[name]) for name in ("duration", "pause"))
    assert with_it.feature("duration") == without.feature("duration")


def test_a_new_language_reruns_nothing(finished, tmp_path):
    project = finished.with_own_checkout(tmp_path)
    edit(project.checkout, "language/languages.yaml", "languages:\n", "languages:\n  - {code: fi, scripts: [Latin]}\n")
    assert project.pending() == set()
