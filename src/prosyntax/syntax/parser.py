"""Parse sentences with Stanza, many at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from prosyntax.errors import InputError, Unusable
from prosyntax.files.progress import progress
from prosyntax.files.ragged import batched
from prosyntax.files.schemas import Parse, Sentence
from prosyntax.language.registry import Syntax
from prosyntax.language.speech import ENGLISH
from prosyntax.language.tokens import parser_tokens
from prosyntax.syntax.dependencies import Token, Word, as_brackets, leaves_of
from prosyntax.syntax.packages import ENCODERS, PROCESSORS, require_package

_SENTENCES_PER_CALL = 2000
_SENTENCES_PER_BATCH = 200

Parser = Callable[[list[list[str]]], list[str]]
"""From each sentence's spoken words to its tree."""


def _written(sentence: Any, syntax: Syntax) -> str:
    """Stanza's leaves are syntactic words, such as "zu" and "dem", and ours must spell what was said: "zum"."""
    tokens = [
        Token(token.text, [Word(word.text, word.upos, word.head, word.deprel) for word in token.words])
        for token in sentence.tokens
    ]
    if syntax == "dependency":
        return as_brackets(tokens)
    if all(len(token.words) == 1 for token in tokens):
        return str(sentence.constituency)
    return str(sentence.constituency.replace_words([leaf for token in tokens for leaf in leaves_of(token)]))


@contextmanager
def _finding_encoders(model_dir: Path) -> Iterator[None]:
    """Stanza asks for an encoder by its name on the hub, which Transformers first tries as a relative path."""
    encoders = model_dir / ENCODERS
    try:
        with chdir(encoders if encoders.exists() else "."):
            yield
    except OSError as error:
        raise InputError(
            f"Stanza cannot load the models in {model_dir}. Any encoder that they build on must be in "
            f"{encoders}, under its name on the hub. If the workflow downloaded them, delete the folder. {error}"
        ) from error


def load_parser(
    model_dir: Path, package: str, threads: int, language: str = "en", syntax: Syntax = "constituency"
) -> Parser:
    """Stanza's models from local files, on a GPU if there is one. Only English is tokenised by our own rules."""
    import stanza
    import torch

    require_package(model_dir, package, language, syntax)
    is_english = language == ENGLISH.language
    torch.set_num_threads(threads)
    model_dir = model_dir.absolute()
    with _finding_encoders(model_dir):
        pipeline = stanza.Pipeline(
            language,
            dir=str(model_dir),
            package=package,
            processors=PROCESSORS[syntax],
            tokenize_pretokenized=is_english,
            tokenize_no_ssplit=True,
            constituency_batch_size=_SENTENCES_PER_BATCH,
            download_method=None,
            use_gpu=torch.cuda.is_available(),
        )

    def parse(sentences: list[list[str]]) -> list[str]:
        text = list(map(parser_tokens, sentences)) if is_english else "\n\n".join(map(" ".join, sentences))
        return [_written(sentence, syntax) for sentence in pipeline(text).sentences]

    return parse


def _parse_or_halve(parser: Parser, sentences: Sequence[Sentence]) -> Iterator[Parse]:
    """One stuck sentence fails a whole call, so a failed call is halved until it stands alone."""
    try:
        trees = parser([sentence["words"] for sentence in sentences])
        rows: list[Parse] = [
            {"sentence_id": s["sentence_id"], "tree": t} for s, t in zip(sentences, trees, strict=True)
        ]
    except (RuntimeError, ValueError, LookupError, AssertionError, Unusable) as error:
        if len(sentences) > 1:
            half = len(sentences) // 2
            rows = [*_parse_or_halve(parser, sentences[:half]), *_parse_or_halve(parser, sentences[half:])]
        elif "CUDA" in str(error) or "memory" in str(error):
            raise  # The machine is at fault, not the sentence.
        else:
            reason = f"the parser failed: {error}"
            rows = [{"sentence_id": sentences[0]["sentence_id"], "stage": "parse", "reason": reason}]
    yield from rows


def parse_sentences(sentences: Iterable[Sentence], load: Callable[[], Parser]) -> Iterator[Parse]:
    """A row for each sentence that is still kept. The parser is loaded only if there is one."""
    wanted = sorted((s for s in sentences if not s["reason"]), key=lambda s: len(s["words"]))
    if wanted:
        parser = load()
        for number, batch in enumerate(batched(wanted, _SENTENCES_PER_CALL)):
            yield from _parse_or_halve(parser, batch)
            progress(f"parsed {number * _SENTENCES_PER_CALL + len(batch)} of {len(wanted)}")
