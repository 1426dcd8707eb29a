"""What the workflow adds to the Montreal Forced Aligner's time, and what it saves of Stanza's.

    python benchmarks/outside_tools.py LIBRITTS ACOUSTIC_MODEL DICTIONARY STANZA_MODELS [--sentences 400]

Everything runs on one thread. Bare `mfa align` gets the corpus's clips as WAV files, and the workflow gets
both those and the corpus's own. conversations.py measures the check that follows.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

import yaml
from measuring import command_line

from prosyntax.align.clips import write_clips
from prosyntax.config.installation import snakemake_command
from prosyntax.files import layout
from prosyntax.files.tables import read_rows
from prosyntax.syntax.parser import load_parser, parse_sentences


def seconds(command: list[str | Path], **environment: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return time.perf_counter() - started


def aligned(folder: Path, corpus: dict[str, str], options: argparse.Namespace) -> float:
    """The seconds that the workflow takes from a corpus to its timings."""
    models = {"acoustic_model": options.acoustic_model, "dictionary": options.dictionary}
    config = {"corpora": {"c": corpus | {"shards": 1}}, "align": models, "max_sentences": options.sentences}
    folder.mkdir()
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    target = layout.SHARD_TIMINGS.format(corpus="c", shard=0)
    command = snakemake_command(["--configfile", f"{folder}/config.yaml", "-d", str(folder), "--cores", "1", target])
    return seconds(command)


def main() -> None:
    parser = command_line(__doc__)
    for name in ("corpus", "acoustic_model", "dictionary", "stanza_models"):
        parser.add_argument(name, type=os.path.abspath)
    parser.add_argument("--sentences", type=int, default=400)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, wavs = Path(scratch), {"format": "audio", "path": f"{scratch}/clips"}
        decoding = aligned(folder / "own", {"format": "libritts", "path": options.corpus}, options)
        (listing,) = (folder / "own").glob(layout.LISTING.format(corpus="c", key="*"))
        utterances = [row for row in read_rows(dict, listing / "0.parquet") if not row["reason"]]
        write_clips(utterances, folder / "clips")
        ours = aligned(folder / "wav", wavs, options)
        arguments = [folder / "clips", options.dictionary, options.acoustic_model, folder / "aligned"]
        bare = seconds(["mfa", "align", *arguments, "--num_jobs", "1"], MFA_ROOT_DIR=str(folder / "mfa"))
        print(f"{len(utterances)} clips: bare mfa align {bare:.1f} s")
        for title, spent in (("the same clips", ours), ("the corpus's own files", decoding)):
            print(f"snakemake on {title}: {spent:.1f} s, ratio {spent / bare:.2f}")

    parse = load_parser(Path(options.stanza_models), "default", 1)
    rows = [row | {"sentence_id": row["id"]} for row in utterances]
    parse([rows[0]["words"]])
    started = time.perf_counter()
    list(parse_sentences(rows, lambda: parse))
    together = time.perf_counter() - started
    for row in rows:
        parse([row["words"]])
    apart = time.perf_counter() - started - together
    print(f"Parsing: {together:.1f} s, a sentence at a time {apart:.1f} s, {apart / together:.1f} times as fast")


if __name__ == "__main__":
    main()
