"""What the workflow adds to the Montreal Forced Aligner's time, and what it saves of Stanza's.

    python benchmarks/outside_tools.py LIBRITTS ACOUSTIC_MODEL DICTIONARY STANZA_MODELS [--sentences 400]

Everything runs on one thread. Bare `mfa align` gets clips that are already WAV files.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml
from measuring import command_line

from prosyntax.align.clips import write_clips
from prosyntax.pipeline.stamps import WORKFLOW_ROOT
from prosyntax.syntax.parser import load_parser, parse_sentences
from prosyntax.tables import read_rows
from prosyntax.text.tokens import parser_tokens


def seconds(command: list[str | Path], **environment: str) -> float:
    started = time.perf_counter()
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return time.perf_counter() - started


def main() -> None:
    parser = command_line(__doc__)
    for name in ("corpus", "acoustic_model", "dictionary", "stanza_models"):
        parser.add_argument(name, type=os.path.abspath)
    parser.add_argument("--sentences", type=int, default=400)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        config = {
            "corpora": {"c": {"format": "libritts", "path": options.corpus, "shards": 1}},
            "align": {"acoustic_model": options.acoustic_model, "dictionary": options.dictionary},
            "max_sentences": options.sentences,
        }
        (folder / "config.yaml").write_text(yaml.safe_dump(config))
        files = ["-s", WORKFLOW_ROOT / "Snakefile", "--configfile", folder / "config.yaml", "-d", folder]
        ours = seconds([sys.executable, "-m", "snakemake", *files, "results/corpora/c/shards/0/timings.parquet", "-c1"])
        utterances = [row for row in read_rows(folder / "results/corpora/c/manifests/0.parquet") if not row["reason"]]
        write_clips(utterances, folder / "clips")
        arguments = [folder / "clips", options.dictionary, options.acoustic_model, folder / "aligned"]
        bare = seconds(["mfa", "align", *arguments, "--num_jobs", "1"], MFA_ROOT_DIR=str(folder / "mfa"))
    print(f"{len(utterances)} clips: snakemake {ours:.1f} s, bare mfa align {bare:.1f} s, ratio {ours / bare:.2f}")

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
