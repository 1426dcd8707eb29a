"""What a job needs to know of a corpus's language. It gets these as parameters, and never the list of languages."""

from dataclasses import dataclass

COUNTABLE_SCRIPTS = ("Latin", "Cyrillic", "Greek", "Han", "Hangul", "Hiragana", "Katakana")


@dataclass(frozen=True)
class Speech:
    """How what is written is said."""

    language: str
    numbers: str | None = None
    """The language in which num2words says digits. Without one they stay digits."""
    decimal_mark: str = ","
    signs: tuple[tuple[str, str], ...] = ()
    """Each sign that is read aloud, with its words."""
    elides: bool = False
    """Whether a final apostrophe is part of a word, as in the French qu'."""

    @property
    def is_english(self) -> bool:
        """English has its own rules for abbreviations, numbers, tokens and syllables."""
        return self.language == "en"


ENGLISH = Speech("en", "en", ".")


@dataclass(frozen=True)
class Spelling:
    """How syllables are counted from letters: the matches of `nucleus`, once those of `silent` are removed.

    Without a `nucleus`, each script has its own rule. A word in none of the `scripts` is not counted.
    """

    scripts: tuple[str, ...] = COUNTABLE_SCRIPTS
    nucleus: str | None = None
    silent: str | None = None
    english_words: bool = False
    """Whether CMUdict is asked first, as suits a language that keeps English spellings."""


BY_SCRIPT = Spelling()


@dataclass(frozen=True)
class Stated:
    """The language that a text is said to be in, and its scripts if they are known."""

    language: str
    scripts: tuple[str, ...] = ()
