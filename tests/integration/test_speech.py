"""Real speech through the real aligner and parser."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import soundfile
from projects import SMALL_MODEL, Project, stages
from servers import serving
from shared import MINI, MODELS, SHARED, clips, text_of, write_audio_corpus
from skeleton import write_candor

from prosyntax.align.mfa import align
from prosyntax.align.settings import Beams
from prosyntax.files.spreadsheets import read_csv
from prosyntax.files.tables import read_rows
from prosyntax.language.words import letters, spoken_words
from prosyntax.syntax.packages import download_stanza
from prosyntax.syntax.parser import load_parser

pytestmark = pytest.mark.integration
REFERENCE = MINI / "reference_words.tsv"


def boundary_errors(sentences, clip_of, offset_of=lambda row: 0):
    """Seconds between our word boundaries and an independent aligner's, where both have the same words."""
    reference = dict(list(pd.read_csv(REFERENCE, sep="\t", keep_default_na=False).groupby("id")))
    errors = []
    for row in sentences:
        words = reference[clip_of(row)]
        if list(map(letters, words.word)) == list(map(letters, row["words"])):
            errors += [
                *(row["starts"] - words.start.values - offset_of(row)),
                *(row["ends"] - words.end.values - offset_of(row)),
            ]
    assert len(errors) > 10 * len(sentences)
    return np.abs(errors)


@pytest.fixture(scope="module")
def spoken(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("spoken") / "my speech é")
    write_audio_corpus(project.folder / "audio files", clips(12, 5))
    (project.folder / "audio files" / "broken").mkdir()
    (project.folder / "audio files" / "broken" / "corrupt.wav").write_text("not audio")
    (project.folder / "audio files" / "broken" / "corrupt.txt").write_text("Not to be heard.")
    shutil.copyfile(MODELS["align"]["acoustic_model"], project.folder / "acoustic.zip")
    shutil.copytree(MODELS["parse"]["model_dir"], project.folder / "stanza", copy_function=shutil.copyfile)
    project.configure(
        corpora={"mine": {"format": "audio", "path": "audio files", "shards": 2}},
        align=MODELS["align"] | {"acoustic_model": "acoustic.zip"},
        parse={"model_dir": "stanza"},
        conditions=["length"],
        structures=["full"],
        folds=2,
        compact=SMALL_MODEL,
    )
    project.before = sorted((project.folder / "audio files").rglob("*"))
    project.run()
    return project


def test_raw_audio_reaches_the_tables_with_true_word_times(spoken):
    sentences = read_rows(dict, spoken.results / "corpora" / "mine" / "sentences.parquet")
    assert len(sentences) >= 60
    assert np.median(boundary_errors(sentences, lambda row: row["recording"])) <= 0.02 + 1e-9
    assert [row["id"] for row in read_csv(spoken.results / "corpora" / "mine" / "excluded.csv")] == ["corrupt"]
    assert spoken.row("entropy", condition="length")["n"] == str(len(sentences))
    assert sorted((spoken.folder / "audio files").rglob("*")) == spoken.before


def test_provenance_reaches_the_recordings_and_the_tools(spoken):
    explained = spoken.prosyntax("explain", "entropy", "condition=none", "--json").stdout
    assert hashlib.sha256(clips(1, 1)[0].read_bytes()).hexdigest() in explained
    jobs = {job["script"]: job for job in json.loads(explained)["jobs"]}
    assert (jobs["align"]["facts"]["mfa"][:3], jobs["parse"]["versions"]["stanza"][:2]) == ("3.3", "1.")
    spoken.prosyntax("verify")


@pytest.fixture
def project(spoken, tmp_path):
    return spoken.with_own_checkout(tmp_path)


def test_touched_files_rerun_nothing(project):
    for file in (
        *(project.folder / "audio files").rglob("*"),
        project.folder / "acoustic.zip",
        project.folder / "stanza",
    ):
        os.utime(file)
    assert project.pending("--cores", "8") == set()


@pytest.mark.parametrize("change", ["edit", "add"])
def test_one_changed_recording_reruns_only_its_shard(project, change):
    transcript = sorted((project.folder / "audio files").glob("speaker*/*.txt"))[31]
    if change == "add":
        shutil.copy(transcript.with_suffix(".opus"), transcript.with_name("new.opus"))
    transcript.with_stem("new" if change == "add" else transcript.stem).write_text("Other words entirely.")
    pending = {file for file in project.pending() if "/shards/" in file}
    assert stages(pending) == {"align", "parse"}
    assert len({file.split("/")[3] for file in pending}) == 1


@pytest.mark.parametrize(
    ("file", "stage"),
    [
        ("acoustic.zip", "align"),
        ("stanza/en/pos/tiny.pt", "parse"),
        ("../checkout/src/prosyntax/align/clips.py", "align"),
        ("../checkout/src/prosyntax/syntax/parser.py", "parse"),
    ],
)
def test_a_new_model_or_module_reruns_its_own_stage(project, file, stage):
    with open(project.folder / file, "a") as opened:
        opened.write("\nprint('a statement that runs on import')\n")
    assert stages(project.pending()) == {stage, "train", "tables"}


def test_a_new_version_of_a_tool_reruns_its_own_stage(project, tmp_path):
    stanza = project.checkout / "src" / "stanza-99.0.dist-info"
    stanza.mkdir()
    (stanza / "METADATA").write_text("Name: stanza\nVersion: 99.0\n")
    assert stages(project.pending()) == {"parse", "train", "tables"}
    shutil.rmtree(stanza)
    (tmp_path / "mfa").write_text("#!/bin/sh\necho 3.3.99\n")
    (tmp_path / "mfa").chmod(0o755)
    project.environment["PATH"] = f"{tmp_path}:{os.environ['PATH']}"
    assert stages(project.pending()) == {"align", "train", "tables"}


def test_candor_from_real_clips_on_two_channels(tmp_path):
    """Both speakers talk at once, and the recogniser's times are off."""
    project, rate = Project(tmp_path), 16000
    chosen = [clip for clip in clips(2, 8) if text_of(clip)[0].isupper() and len(text_of(clip).split()) >= 5]
    audio, clock, turns, placed = np.zeros((150 * rate, 2)), [1.0, 2.5], [], []
    for clip in chosen:
        side, samples = int(clip.parts[-3] != chosen[0].parts[-3]), soundfile.read(clip)[0]
        start, stop = clock[side], clock[side] + len(samples) / rate
        audio[round(start * rate) :][: len(samples), side] = samples
        turns.append((side, start + 0.1, stop - 0.1, text_of(clip)))
        placed.append((clip.stem, start))
        clock[side] = round(stop + 1, 2)
    turns += [(*turns[0][:3], "and the rest of an interrupted turn."), (1, 140, 141, "None")]
    soundfile.write(write_candor(tmp_path / "candor", "talk", turns), audio, rate)
    (tmp_path / "scratch").mkdir()
    project.environment["TMPDIR"] = str(tmp_path / "scratch")
    filters = {"min_words": 5, "drop_fragments": True}
    project.configure(corpora={"candor": {"format": "candor", "path": "candor", "filters": filters}}, **MODELS)
    project.run(target := "results/corpora/candor/shards/0/joined.parquet")
    rows = read_rows(dict, tmp_path / target)
    kept = [row for row in rows if not row["reason"]]
    assert len(kept) >= len(chosen)
    assert {"fragment: starts in lower case", "fewer than 5 words"} <= {row["reason"] for row in rows}

    def place(row):
        return placed[int(row["utterance"].removeprefix("talk_"))]

    assert np.median(boundary_errors(kept, lambda row: place(row)[0], lambda row: place(row)[1])) <= 0.025
    assert not list((tmp_path / "scratch").rglob("*.wav"))


def test_a_transcript_of_another_recording_is_left_out_without_a_recogniser(tmp_path):
    """Each speaker has only five recordings. The aligner itself finds times for all."""
    project, chosen = Project(tmp_path), clips(4, 5)
    write_audio_corpus(tmp_path / "audio", chosen)
    first, second = sorted(chosen, key=lambda clip: len(text_of(clip)))[8:10]
    for clip, other in ((first, second), (second, first)):
        next((tmp_path / "audio").glob(f"*/{clip.stem}.txt")).write_text(text_of(other))
    project.configure(corpora={"mine": {"format": "audio", "path": "audio"}}, **MODELS)
    project.run(target := "results/corpora/mine/shards/0/verdicts.parquet", "--cores", "1")
    lost = {row["sentence_id"].partition("#")[0] for row in read_rows(dict, tmp_path / target) if row["reason"]}
    assert lost == {first.stem, second.stem}


def test_the_wider_beam_aligns_what_the_first_cannot():
    whole = dict.fromkeys(("start", "end", "channel", "reason")) | {"speaker": "ann"}
    utterances = [whole | {"id": c.stem, "words": spoken_words(text_of(c)), "audio": str(c)} for c in clips(1, 4)]
    utterances[0]["words"] += utterances[0]["words"][:10]  # No narrow search gets to the end of these.
    models = Path(MODELS["align"]["acoustic_model"]), Path(MODELS["align"]["dictionary"])
    narrow, wide = (align(utterances, [], *models, Beams(beam=1, retry_beam=retry), threads=1) for retry in (2, 400))
    assert "found no alignment" in narrow[0]["reason"]
    assert not any("reason" in row for row in wide)


def test_stanza_models_download_from_a_mirror_and_parse(tmp_path):
    import stanza

    source = SHARED / "models" / "stanza-small"
    resources = json.loads((source / "resources.json").read_text()) | {"url": "unused"}
    files = {f"/{path.relative_to(source)}": path.read_bytes() for path in source.glob("en/*/*.pt")}
    files["/en/tokenize/tiny.pt"] = b"never loaded, since input is pretokenised"
    for name, content in files.items():
        resources["en"][name.split("/")[2]]["tiny"]["md5"] = hashlib.md5(content).hexdigest()
    files[f"/resources_{stanza.__resources_version__}.json"] = json.dumps(resources).encode()
    with serving(files) as (url, _):
        download_stanza("default", url, tmp_path / "models")
    (tree,) = load_parser(tmp_path / "models", "default", 1)([["She", "eats", "(", "cake", ")", "."]])
    assert "(PRP She)" in tree
    assert tree.count("(") == tree.count(")")
