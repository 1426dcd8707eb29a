"""Parse sentences with Stanza, many at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from prosyntax.files.progress import progress
from prosyntax.files.ragged import batched
from prosyntax.files.schemas import Parse, Sentence
from prosyntax.language.tokens import parser_tokens
from prosyntax.syntax.packages import PROCESSORS, require_package

_SENTENCES_PER_CALL = 2000
_SENTENCES_PER_BATCH = 200

Parser = Callable[[list[list[str]]], list[str]]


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
        use_gpu=torch.cuda.is_available(),
    )
    return lambda tokens: [str(sentence.constituency) for sentence in pipeline(tokens).sentences]


def _parse_or_halve(parser: Parser, sentences: Sequence[Sentence]) -> Iterator[Parse]:
    """One stuck sentence fails a whole call, so a failed call is halved until it stands alone."""
    try:
        trees = parser([parser_tokens(sentence["words"]) for sentence in sentences])
        rows: list[Parse] = [
            {"sentence_id": s["sentence_id"], "tree": t} for s, t in zip(sentences, trees, strict=True)
        ]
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


def parse_sentences(sentences: Iterable[Sentence], load: Callable[[], Parser]) -> Iterator[Parse]:
    """A row for each sentence that is still kept. The parser is loaded only if there is one."""
    wanted = sorted((s for s in sentences if not s["reason"]), key=lambda s: len(s["words"]))
    if wanted:
        parser = load()
        for number, batch in enumerate(batched(wanted, _SENTENCES_PER_CALL)):
            yield from _parse_or_halve(parser, batch)
            progress(f"parsed {number * _SENTENCES_PER_CALL + len(batch)} of {len(wanted)}")
