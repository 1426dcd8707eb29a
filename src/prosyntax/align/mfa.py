"""Run the Montreal Forced Aligner in a private work folder."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from prosyntax.align.clips import Clip, dictionary_words, with_context, write_clips
from prosyntax.align.fit import PhoneModel
from prosyntax.align.intervals import Alignment, read_alignment
from prosyntax.align.matching import match_labels
from prosyntax.align.passages import in_pieces, joined
from prosyntax.align.settings import Beams
from prosyntax.align.timings import failed, time_words
from prosyntax.errors import InputError, Unusable
from prosyntax.files.recordings import RATE
from prosyntax.files.schemas import Passage, Timing, Utterance
from prosyntax.files.text import read_text
from prosyntax.language.speech import ENGLISH, Speech


@dataclass(frozen=True)
class _Workspace:
    root: Path
    clips: list[Clip]
    failures: list[Timing]

    def run(self, command: str, last: Sequence[str | Path], threads: int) -> None:
        program = Path(shutil.which("mfa") or "mfa").resolve()
        environment = os.environ | {
            "MFA_ROOT_DIR": str(self.root / "mfa"),
            "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
            "PYTHONHASHSEED": "0",
            "PYTHONPATH": "",
        }
        arguments = [command, self.root / "corpus", self.root / "words.dict", *last]
        options = ["--clean", "--quiet", "--num_jobs", str(threads)]
        if subprocess.run([program, *arguments, *options], env=environment, check=False).returncode:
            raise InputError(f"`mfa {command}` failed. Its messages are in this job's log.")


def _entries(dictionary: Path, said: set[str]) -> list[str]:
    """The dictionary's lines for these words.

    The aligner starts far sooner with a short dictionary. It also looks up the parts of a word
    with an apostrophe, so their entries stay.
    """
    wanted = set(said)
    for word in said:
        head, apostrophe, tail = word.rpartition("'")
        wanted |= {head, head + apostrophe, apostrophe + tail, tail}
    try:
        lines = [line for line in read_text(dictionary).split("\n") if line.strip()]
    except Unusable as error:
        raise InputError(f"{error}.") from error
    entries = [line for line in lines if line.split(maxsplit=1)[0].lower() in wanted]
    if not entries:
        raise InputError(f"The dictionary {dictionary} has none of the corpus's words.")
    return entries


@contextmanager
def _workspace(
    pieces: Mapping[str, Sequence[Utterance]], dictionary: Path, threads: int, speech: Speech
) -> Iterator[_Workspace]:
    with tempfile.TemporaryDirectory(prefix="prosyntax-mfa-") as folder:
        root, utterances = Path(folder), [piece for own in pieces.values() for piece in own]
        clips, failures = write_clips((u for u in utterances if not u["reason"]), root / "corpus", threads, speech)
        failures += [failed(piece, piece["reason"]) for piece in utterances if piece["reason"]]
        if said := {word for clip in clips for word in dictionary_words(with_context(clip.utterance), speech)}:
            (root / "words.dict").write_text("\n".join(_entries(dictionary, said)), encoding="utf-8")
        yield _Workspace(root, clips, failures)


def _likely_cause(clip: Clip, best_rate: int) -> str:
    """A clip that lacks the high frequencies which others have fits badly, whatever its transcript."""
    if clip.rate < min(RATE, best_rate):
        return f"its sampling rate is lower than that of other recordings: {clip.rate:,} Hz"
    return "does the transcript fit the audio?"


def _own_part(clip: Clip, alignment: Alignment, speech: Speech) -> Alignment:
    """Without the neighbours' words that were aligned with it."""
    words, own = with_context(clip.utterance), clip.utterance["words"]
    if len(words) == len(own):
        return alignment
    skipped = len(clip.utterance.get("words_before") or ())
    spans = match_labels(words, [word.label for word in alignment.words], speech=speech)
    first, last = spans[skipped], spans[skipped + len(own) - 1]
    if not (first and last):
        raise Unusable("its first or last word has no time of its own")
    kept = alignment.words[first[0] : last[1]]
    phones = [phone for phone in alignment.phones if kept[0].start < (phone.start + phone.end) / 2 < kept[-1].end]
    return Alignment(kept, phones, alignment.end)


def _timings(work: _Workspace, aligned: Path, speech: Speech) -> Iterator[Timing]:
    """Read the aligner's files, and score each word by a model that all of them teach."""
    best_rate, model = max(clip.rate for clip in work.clips), PhoneModel()
    found: list[tuple[Clip, Timing]] = []
    for clip in work.clips:
        try:
            if not (grid := aligned / f"{clip.name}.TextGrid").exists():
                raise Unusable(f"the aligner found no alignment; {_likely_cause(clip, best_rate)}")
            alignment = read_alignment(grid)
            found.append((clip, time_words(clip.utterance, _own_part(clip, alignment, speech), clip.offset, speech)))
        except Unusable as error:
            yield failed(clip.utterance, error)
        else:
            samples = soundfile.read(work.root / "corpus" / f"{clip.name}.wav", dtype="float32")[0]
            np.save(grid.with_suffix(".npy"), model.learn(samples, alignment.phones))
    for clip, timing in found:
        times = np.column_stack([timing["starts"], timing["ends"]]) - clip.offset
        yield timing | {"end": clip.end} | model.score(np.load(aligned / f"{clip.name}.npy"), times)


def align(
    utterances: Iterable[Utterance],
    passages: Iterable[Passage],
    acoustic_model: Path,
    dictionary: Path,
    beams: Beams,
    threads: int,
    speech: Speech = ENGLISH,
) -> list[Timing]:
    """A row for each usable utterance. The aligner tries again with the wider beam where the first finds no path."""
    pieces = in_pieces(utterances, passages)
    with _workspace(pieces, dictionary, threads, speech) as work:
        rows = work.failures
        if work.clips:
            aligned, options = work.root / "aligned", ["--beam", str(beams.beam), "--retry_beam", str(beams.retry_beam)]
            if threads == 1:
                options.append("--no_use_mp")  # MFA's pool of processes would only add seconds of waiting.
            if not speech.is_english:
                options.append("--no_tokenization")  # Its model may ask for a tokeniser, and the words are cut already.
            work.run("align", [acoustic_model.absolute(), aligned, *options], threads)
            rows += _timings(work, aligned, speech)
    timings = {row["utterance"]: row for row in rows}
    return [joined(name, own, timings) for name, own in pieces.items()]


def train(
    utterances: Iterable[Utterance],
    passages: Iterable[Passage],
    dictionary: Path,
    recipe: Path | None,
    model: Path,
    threads: int,
    speech: Speech = ENGLISH,
) -> None:
    """Learn an acoustic model from the utterances. `recipe` is a training configuration of MFA's."""
    with _workspace(in_pieces(utterances, passages), dictionary, threads, speech) as work:
        if not work.clips:
            raise InputError(f"No audio to train on. The first problem: {work.failures[0]['reason']}.")
        options: list[str | Path] = ["--config_path", recipe.absolute()] if recipe else []
        work.run("train", [work.root / "acoustic.zip", *options], threads)
        shutil.move(work.root / "acoustic.zip", model)
