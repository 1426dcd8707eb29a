"""Parse sentences with Stanza, many at a time."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from prosyntax.errors import InputError
from prosyntax.progress import progress
from prosyntax.tables import Row
from prosyntax.text.tokens import parser_tokens

PROCESSORS = "tokenize,pos,constituency"
_SENTENCES_PER_CALL = 2000
_SENTENCES_PER_BATCH = 200

Parser = Callable[[list[list[str]]], list[str]]


def require_package(model_dir: Path, package: str) -> None:
    """Stanza only warns of a package that it lacks, and then parses with nothing."""
    try:
        packages = json.loads((model_dir / "resources.json").read_text(encoding="utf-8"))["en"]["packages"]
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{model_dir} is not a folder of English Stanza models: {error}") from error
    parsers = sorted(name for name, processors in packages.items() if "constituency" in processors)
    if package not in parsers:
        raise InputError(f"Stanza has no constituency package {package!r}. It has: {', '.join(parsers)}.")


def load_parser(model_dir: Path, package: str, threads: int) -> Parser:
    """Stanza's tagger and parser from local files, on a GPU if there is one."""
    import stanza
    import torch

    require_package(model_dir, package)
    torch.set_num_threads(threads)
    pipeline = stanza.Pipeline(
        "en",
        dir=str(model_dir),
        package=package,
        processors=PROCESSORS,
        tokenize_pretokenized=True,
        constituency_batch_size=_SENTENCES_PER_BATCH,
        download_method=None,
        use_gpu=True,
    )
    return lambda tokens: [str(sentence.constituency) for sentence in pipeline(tokens).sentences]


def _parse_or_halve(parser: Parser, sentences: Sequence[Row]) -> Iterator[Row]:
    """One stuck sentence fails a whole call, so a failed call is halved until it stands alone."""
    try:
        trees = parser([parser_tokens(sentence["words"]) for sentence in sentences])
        rows = [{"sentence_id": s["sentence_id"], "tree": t} for s, t in zip(sentences, trees, strict=True)]
    except (RuntimeError, ValueError, LookupError, AssertionError) as error:
        if len(sentences) > 1:
            half = len(sentences) // 2
            rows = [*_parse_or_halve(parser, sentences[:half]), *_parse_or_halve(parser, sentences[half:])]
        elif "CUDA" in str(error) or "memory" in str(error):
            raise  # The machine is at fault, not the sentence.
        else:
            reason = f"the parser failed: {error}"
            rows = [{"sentence_id": sentences[0]["sentence_id"], "stage": "parse", "reason": reason}]
    yield from rows


def parse_sentences(sentences: Iterable[Row], load: Callable[[], Parser]) -> Iterator[Row]:
    """A TREES row for each sentence that is still kept. The parser is loaded only if there is one."""
    wanted = sorted((s for s in sentences if not s["reason"]), key=lambda s: len(s["words"]))
    if wanted:
        parser = load()
        for first in range(0, len(wanted), _SENTENCES_PER_CALL):
            yield from _parse_or_halve(parser, wanted[first : first + _SENTENCES_PER_CALL])
            progress(f"parsed {min(first + _SENTENCES_PER_CALL, len(wanted))} of {len(wanted)}")
