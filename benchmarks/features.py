"""Time the tracks and all word features beside a per-word Praat loop, and their memory on a long recording.

    python benchmarks/features.py results/corpora/NAME [--labels LABELS.tsv]

The corpus has audio, a file for each utterance, and has been aligned. It is timed as it is stored, and as WAV files
like LibriTTS's, which cost nothing to decode. With the Helsinki Prosody Corpus's labels, which a wavelet
method made, it also gives their correlation with ours. It needs praat-parselmouth.
"""

import tempfile
import time
from collections import Counter
from importlib import import_module
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd
import parselmouth
import pyarrow as pa
import soundfile
import soxr
from measuring import command_line, in_new_process, peak_gb

from prosyntax.files import layout
from prosyntax.files.recordings import RATE, with_recordings
from prosyntax.files.schemas import FRAME_S, Joined, Row, Timing, Utterance
from prosyntax.files.tables import array_rows, read_rows
from prosyntax.language.words import letters
from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.measuring import measure_family
from prosyntax.prosody.spoken import spoken_sentences
from prosyntax.prosody.tracks.pitch import praatfan
from prosyntax.prosody.tracks.tracking import track

PRAAT_CLIPS = 4
"""For each speaker."""
LIBRITTS_RATE = 24_000
MEASURES = {name: import_module(f"prosyntax.prosody.{name}").measure for name in FAMILIES}


def measure_all(utterances: list[Row], sentences: list[Row], timings: list[Row]) -> tuple[float, dict, dict]:
    """Seconds of audio, CPU seconds by stage, and the tables. As in the workflow, each family starts afresh."""
    started = time.process_time()
    tracks = [{"reason": None} | row for row in track(utterances, praatfan, "speaker")]
    spent, tables = {"tracks": time.process_time() - started}, {}
    for name, measure in MEASURES.items():
        started = time.process_time()
        spoken = spoken_sentences(sentences, tracks, timings)
        tables[name] = measure_family(FAMILIES[name], measure, [row["sentence_id"] for row in sentences], spoken)
        spent[name] = time.process_time() - started
    return sum(len(row.get("f0", ())) for row in tracks) * FRAME_S, spent, tables


def praat_loop(utterances: list[Row], sentences: list[Row]) -> tuple[float, float]:
    """Seconds of audio, and CPU seconds. As a Praat script would: cut out each word, and query its two tracks."""
    call, heard, started = parselmouth.praat.call, 0.0, time.process_time()
    for utterance, recording in with_recordings(utterances):
        stretch = recording.stretch(utterance)
        sound, heard = parselmouth.Sound(stretch.samples(), RATE, stretch.start), heard + stretch.end - stretch.start
        for row in (row for row in sentences if row["utterance"] == utterance["id"]):
            for start, end in zip(row["starts"], row["ends"], strict=True):
                word = sound.extract_part(start - 0.04, end + 0.04)
                pitch, intensity = word.to_pitch(FRAME_S), word.to_intensity(100, FRAME_S)
                for analysis, unit in ((pitch, ["Hertz"]), (intensity, [])):
                    call(analysis, "Get mean", 0, 0, *(unit or ["dB"]))
                    call(analysis, "Get standard deviation", 0, 0, *unit)
                    call(analysis, "Get maximum", 0, 0, *unit, "Parabolic")
                    call(analysis, "Get minimum", 0, 0, *unit, "Parabolic")
    return heard, time.process_time() - started


def race(utterances: list[Row], sentences: list[Row], timings: list[Row]) -> pd.DataFrame:
    """Print the speeds, and return the wavelets' features. The two take turns, so a busy machine slows both alike."""
    heard, spent, wavelets = Counter(), Counter(), []
    for speaker in sorted({row["speaker"] for row in sentences}):
        clips, own = ([row for row in rows if row["speaker"] == speaker] for rows in (utterances, sentences))
        audio, stages, tables = measure_all(clips, own, timings)
        praat_audio, praat_spent = praat_loop(clips[:: 1 + len(clips) // PRAAT_CLIPS], own)
        heard.update(ours=audio, praat=praat_audio)
        spent.update(stages | {"praat": praat_spent})
        wavelets.append(tables["wavelet"])
    praat = heard["praat"] / spent.pop("praat")
    print(f"  {heard['ours'] / 3600:.1f} hours. CPU seconds:", ", ".join(f"{k} {v:.1f}" for k, v in spent.items()))
    print(f"  Praat's pitch and intensity, word by word: {praat:.0f} times real time")
    for title, stages in (("Pitch and intensity", ["tracks", "pitch", "intensity"]), ("All features", spent)):
        speed = heard["ours"] / sum(spent[stage] for stage in stages)
        print(f"  {title}: {speed:.0f} times real time; ratio {speed / praat:.2f}")
    return pa.concat_tables(wavelets).to_pandas()


def as_wav(utterance: Row, path: str) -> Row:
    samples, rate = soundfile.read(utterance["audio"], dtype="float32")
    soundfile.write(path, soxr.resample(samples, rate, LIBRITTS_RATE).clip(-1, 1), LIBRITTS_RATE)
    return utterance | {"audio": path}


def manifests_of(corpus: Path) -> list[Path]:
    """A downloaded corpus has its own, and one on this machine has them in its latest listing."""
    listings = corpus.resolve().parents[2].glob(layout.LISTING.format(corpus=corpus.name, key="*"))
    return sorted(max(listings, key=lambda path: path.stat().st_mtime, default=corpus / "manifests").glob("*.parquet"))


def peak_mb(utterances: list[Row], sentences: list[Row], minutes: int) -> float:
    """On one recording of one utterance, made of the corpus's clips end to end."""
    by_id, placed = {row["id"]: row for row in utterances}, []
    with tempfile.TemporaryDirectory() as folder:
        with soundfile.SoundFile(path := f"{folder}/long.flac", "w", RATE, 1) as file:
            for row in cycle(sentences):
                if (now := file.frames / RATE) > 60 * minutes:
                    break
                for utterance, recording in with_recordings([by_id[row["utterance"]]]):
                    file.write(recording.stretch(utterance).samples())
                times = {name: np.add(row[name], now) for name in ("starts", "ends")}
                placed.append(times | {"sentence_id": str(now), "utterance": "long", "speaker": "all"})
        whole = dict.fromkeys(("start", "end", "channel", "reason")) | {"id": "long", "speaker": "all", "audio": path}
        measure_all([whole], placed, [])
    return peak_gb() * 2**10


def correlations(sentences: list[Row], wavelet: pd.DataFrame, path: Path) -> None:
    labels = dict(list(pd.read_csv(path, sep="\t", quoting=3, keep_default_na=False).groupby("id")))
    parts, wavelet = [], wavelet.set_index("sentence_id")
    for row in sentences:
        ours = wavelet.loc[row["sentence_id"]]
        own = labels[row["utterance"]].iloc[row["first_word"] :][: len(row["words"])]
        if list(map(letters, own["word"])) == list(map(letters, row["words"])):
            parts.append(own.assign(ours=ours.prominence, our_boundary=ours.boundary_strength))
    words = pd.concat(parts)[["ours", "prominence_real", "our_boundary", "boundary_real"]]
    r = words.apply(pd.to_numeric, errors="coerce").corr().to_numpy()
    print(f"On {len(words):,} words, prominence correlates at {r[0, 1]:.3f} and boundary strength at {r[2, 3]:.3f}.")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--labels", type=Path)
    options = parser.parse_args()
    utterances = [row for row in read_rows(Utterance, *manifests_of(options.corpus)) if not row["reason"]]
    sentences = read_rows(
        Joined,
        options.corpus / "kept.parquet",
        columns=["sentence_id", "utterance", "speaker", "first_word", "words", "starts", "ends"],
    )
    short, long = (in_new_process(peak_mb, utterances, sentences, minutes) for minutes in (6, 60))
    print(
        f"Peak memory: {short:.0f} MB for a recording of 6 minutes, {long:.0f} MB for an hour; ratio {long / short:.2f}"
    )
    timings = array_rows(Timing, *options.corpus.glob("shards/*/timings.parquet"))
    print("As stored:")
    wavelets = race(utterances, sentences, timings)
    print("As WAV:")
    with tempfile.TemporaryDirectory() as folder:
        race([as_wav(row, f"{folder}/{number}.wav") for number, row in enumerate(utterances)], sentences, timings)
    if options.labels:
        correlations(sentences, wavelets, options.labels)


if __name__ == "__main__":
    main()
