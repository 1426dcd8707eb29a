"""What the workflow adds to the Montreal Forced Aligner's time, and what it saves of Stanza's.

    python benchmarks/outside_tools.py LIBRITTS ACOUSTIC_MODEL DICTIONARY STANZA_MODELS [--sentences 400]

Everything runs on one thread. Bare `mfa align` gets the corpus's clips as WAV files, and the workflow gets
both those and the corpus's own. Last, every tenth clip gets another's transcript, to count how many are left out.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import yaml
from measuring import command_line

from prosyntax.align.clips import write_clips
from prosyntax.config.installation import snakemake_command
from prosyntax.files.schemas import Row
from prosyntax.files.tables import read_rows
from prosyntax.language.tokens import parser_tokens
from prosyntax.syntax.parser import load_parser, parse_sentences


def seconds(command: list[str | Path], **environment: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return time.perf_counter() - started


def aligned(folder: Path, corpus: dict[str, str], options: argparse.Namespace) -> tuple[float, list[Row]]:
    """The seconds that the workflow takes from a corpus to its timings, and those."""
    models = {"acoustic_model": options.acoustic_model, "dictionary": options.dictionary}
    config = {"corpora": {"c": corpus | {"shards": 1}}, "align": models, "max_sentences": options.sentences}
    folder.mkdir()
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    target = "results/corpora/c/shards/0/timings.parquet"
    command = snakemake_command(["--configfile", f"{folder}/config.yaml", "-d", str(folder), "--cores", "1", target])
    return seconds(command), read_rows(dict, folder / target)


def main() -> None:
    parser = command_line(__doc__)
    for name in ("corpus", "acoustic_model", "dictionary", "stanza_models"):
        parser.add_argument(name, type=os.path.abspath)
    parser.add_argument("--sentences", type=int, default=400)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, wavs = Path(scratch), {"format": "audio", "path": f"{scratch}/clips"}
        decoding, _ = aligned(folder / "own", {"format": "libritts", "path": options.corpus}, options)
        utterances = [
            r for r in read_rows(dict, folder / "own/results/corpora/c/manifests/0.parquet") if not r["reason"]
        ]
        write_clips(utterances, folder / "clips")
        ours, timings = aligned(folder / "wav", wavs, options)
        arguments = [folder / "clips", options.dictionary, options.acoustic_model, folder / "aligned"]
        bare = seconds(["mfa", "align", *arguments, "--num_jobs", "1"], MFA_ROOT_DIR=str(folder / "mfa"))
        print(f"{len(utterances)} clips: bare mfa align {bare:.1f} s")
        for title, spent in (("the same clips", ours), ("the corpus's own files", decoding)):
            print(f"snakemake on {title}: {spent:.1f} s, ratio {spent / bare:.2f}")
        print(f"Left out, with the right transcripts: {sum(bool(row['reason']) for row in timings)}")
        texts = {path: path.read_text() for path in sorted((folder / "clips").rglob("*.lab"))[::10]}
        for path, other in zip(texts, np.roll(list(texts.values()), 1), strict=True):
            path.write_text(other)
        lost = {row["utterance"] for row in aligned(folder / "swapped", wavs, options)[1] if row["reason"]}
        caught = len(lost & {path.stem for path in texts})
        print(f"Left out, of {len(texts)} with a wrong transcript: {caught}; of the others: {len(lost) - caught}")

    parse = load_parser(Path(options.stanza_models), "default", 1)
    rows = [row | {"sentence_id": row["id"]} for row in utterances]
    parse([parser_tokens(rows[0]["words"])])
    started = time.perf_counter()
    list(parse_sentences(rows, lambda: parse))
    together = time.perf_counter() - started
    for row in rows:
        parse([parser_tokens(row["words"])])
    apart = time.perf_counter() - started - together
    print(f"Parsing: {together:.1f} s, a sentence at a time {apart:.1f} s, {apart / together:.1f} times as fast")


if __name__ == "__main__":
    main()
