"""A corpus's language with the models and lists that its settings leave to it, and what it lacks."""

import sys

from prosyntax.corpora.listing import Index
from prosyntax.errors import InputError
from prosyntax.language.registry import Language, Syntax, language_of
from prosyntax.language.speech import ENGLISH
from prosyntax.language.syllables import OWN_COUNTS, require_countable
from prosyntax.planning.settings import Config, CorpusSettings


def configured_language(settings: CorpusSettings, config: Config) -> Language:
    language = language_of(settings.language)
    mfa = language.mfa.overridden(
        acoustic_model=settings.align.acoustic_model,
        dictionary=settings.align.dictionary,
        version=config.downloads.mfa_version,
    )
    language = language.overridden(filled_pauses=config.analysis.filled_pauses)
    return language.overridden(
        mfa=mfa,
        stanza=settings.parse.language,
        text_encoder=settings.text_encoder,
        numbers=settings.numbers,
        filled_pauses=settings.filled_pauses,
    )


def aligner_models(name: str, language: Language) -> tuple[str, str]:
    """The acoustic model and the dictionary."""
    if not (language.mfa.acoustic_model and language.mfa.dictionary):
        missing = "dictionary" if language.mfa.acoustic_model else "acoustic model"
        raise InputError(
            f"The corpus {name} needs aligning, and no {missing} of MFA's is listed for the language {language.code}. "
            "Give `align.dictionary`, and an `align.acoustic_model` or `train` to learn one from the corpus. Or import "
            "word times."
        )
    return language.mfa.acoustic_model, language.mfa.dictionary


def chosen_syntax(name: str, settings: CorpusSettings, language: Language) -> Syntax:
    """A user's own folder of models may hold any parser."""
    offered = language.parsers
    syntax = settings.syntax or (offered[0] if offered else "dependency")
    if syntax not in offered and not settings.parse.model_dir:
        other = f"Set `syntax: {offered[0]}`, or give" if offered else "Give"
        raise InputError(
            f"The corpus {name} needs parsing, and Stanza has no {syntax} parser for the language {language.code}. "
            f"{other} `trees`, or your own models in `parse.model_dir`."
        )
    return syntax


def note_english_defaults(name: str, language: Language) -> None:
    """A configuration that spells out the English defaults gives them to every corpus."""
    english = language_of(ENGLISH.language)
    for key, own, usual in (
        ("text_encoder", language.text_encoder, english.text_encoder),
        ("align.dictionary", language.mfa.dictionary, english.mfa.dictionary),
        ("filled_pauses", language.filled_pauses, english.filled_pauses),
    ):
        if language.code != english.code and own == usual:
            print(f"Note: {name} is in {language.code}, but its `{key}` is set to the English one.", file=sys.stderr)


def require_syllable_source(name: str, language: Language, index: Index) -> None:
    """For a corpus with no phones and no lexicon."""
    try:
        if OWN_COUNTS not in index.own_features:
            require_countable(index.sample, language.speech, language.spelling)
    except InputError as error:
        raise InputError(f"In the corpus {name}: {error}") from None
