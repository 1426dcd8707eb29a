"""French and German through the real aligner and parser, and real treebanks.

The models are throwaway stand-ins that the tests train in seconds. They show that the tools run, not how well.
"""

import json
import re
import shutil
import tarfile

import pytest
import yaml
from projects import REPOSITORY, Project
from shared import SHARED

from prosyntax.config.files import read_config_file
from prosyntax.files.tables import read_rows
from prosyntax.language.words import spoken_words
from prosyntax.syntax.parser import load_parser
from prosyntax.syntax.trees import linearise

pytestmark = pytest.mark.integration
FLEURS = SHARED / "data" / "fleurs"
RECIPE = {"beam": 100, "retry_beam": 400, "training": [{"monophone": {"num_iterations": 4, "max_gaussians": 150}}]}
AS_PHONES = str.maketrans("éèêàâôûùîïçäöüßyz", "eɛɛaaouuiisɛousis", "'")
VOWELS = "aeiouɛ"


@pytest.fixture(scope="module")
def treebanks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("treebanks")
    for name in ("naija", "rhapsodie"):
        with tarfile.open(SHARED / "data" / "treebanks" / f"{name}.tar.xz") as tar:
            tar.extractall(folder, filter="data")
    return folder


@pytest.mark.parametrize(("name", "fewest"), [("naija", 7500), ("rhapsodie", 2700)])
def test_an_example_keeps_its_aligned_sentences(project, treebanks, name, fewest):
    example = read_config_file(REPOSITORY / "examples" / f"{name}.yaml")["corpora"][name]
    project.configure(corpora={name: example | {"path": str(treebanks / name)}})
    project.run(target := f"results/corpora/{name}/kept.parquet")
    kept = read_rows(dict, project.folder / target, columns=["sentence_id", "words", "symbols"])
    assert len(kept) >= fewest
    assert not [row for row in kept if "_DG" in row["sentence_id"] or "#" in "".join(row["words"])]
    assert not {symbol for row in kept for symbol in row["symbols"] if "punct" in symbol.lower()}


@pytest.fixture(scope="module")
def aligned(tmp_path_factory):
    """One acoustic model is learned from the French clips, and aligns the German too. Letters stand in for phones."""
    project, lines = Project(tmp_path_factory.mktemp("fleurs")), {}
    for code in ("fr", "de"):
        (project.folder / code).mkdir()
        for file in FLEURS.glob(f"fleurs-{code}-*"):
            shutil.copyfile(file, project.folder / code / file.name)
        text = " ".join(file.read_text() for file in FLEURS.glob(f"fleurs-{code}-*.txt")).replace("\u2019", "'")
        words = set(re.findall(r"[^\W\d]+(?:'[^\W\d]*)?", text))
        words |= {"six", "neunzehnhundertdreiundsechzig", "zweitausendzwei"}
        lines[code] = [f"{word}\t{' '.join(word.translate(AS_PHONES))}\n" for word in sorted(words)]
    for code, own in lines.items():
        (project.folder / f"{code}.dict").write_text("".join(own))
    (project.folder / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
    corpora = {code: {"format": "audio", "path": code, "language": code, "speaker": "all"} for code in lines}
    corpora["fr"]["align"] = {"acoustic_model": "train", "dictionary": "fr.dict", "recipe": "recipe.yaml"}
    corpora["de"]["align"] = {"acoustic_model": "french.zip", "dictionary": "de.dict"}
    project.configure(corpora=corpora, run=["fr"])
    project.run("results/corpora/fr/shards/0/timings.parquet", "--cores", "1")
    shutil.copyfile(project.results / "corpora/fr/acoustic_model.zip", project.folder / "french.zip")
    project.configure(run=["de"])
    project.run("results/corpora/de/shards/0/timings.parquet", "--cores", "1")
    return project


@pytest.mark.parametrize("code", ["fr", "de"])
def test_accented_words_are_found_in_the_aligners_dictionary(aligned, code):
    """So poor a model fails on some clips. A word that had lost its accent would be `spn`, with no vowels."""
    rows = read_rows(dict, aligned.results / f"corpora/{code}/shards/0/timings.parquet")
    vowels = {}
    for row in (row for row in rows if not row["reason"]):
        words = spoken_words((FLEURS / f"{row['utterance']}.txt").read_text())
        vowels |= {word: count for word, count in zip(words, row["vowels"], strict=True) if not word.isascii()}
        assert "spn" not in row["phones"]
    assert len(vowels) >= 3
    assert vowels == {word: sum(c in VOWELS for c in word.translate(AS_PHONES)) for word in vowels}


def train_stanza(folder, sentences):
    """A tokeniser, an expander of multiword tokens, a tagger and a dependency parser, laid out as Stanza's own."""
    from stanza.models import mwt_expander, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    gold, text, labels, expansions = (str(folder / name) for name in ("gold.conllu", "text", "labels", "mwt.json"))
    (folder / "gold.conllu").write_text("\n\n".join(sentences) + "\n\n")
    texts = [line.removeprefix("# text = ") for s in sentences for line in s.split("\n") if line.startswith("# text =")]
    (folder / "text").write_text("\n\n".join(texts) + "\n\n")
    prepare_tokenizer_data.main([text, gold, "-o", labels, "-m", expansions])

    def train(module, processor, *options):
        place = ["--save_dir", str(folder / "fr" / processor), "--save_name", "tiny.pt"]
        module.main(["--lang", "fr", "--shorthand", "fr_tiny", *place, *" ".join(options).split()])

    data = f"--train_file {gold} --eval_file {gold} --output_file {folder}/output.conllu"
    small = "--no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --num_layers 1 --dropout 0.1"
    quick = "--word_emb_dim 32 --word_cutoff 1 --max_steps 120 --eval_interval 120 --optim adam --lr 0.02"
    train(
        tokenizer,
        "tokenize",
        f"--txt_file {text} --label_file {labels} --dev_txt_file {text} --dev_label_file {labels}",
        f"--mwt_json_file {expansions} --dev_conll_gold {gold} --conll_file {folder}/output.conllu",
        "--steps 250 --eval_steps 250 --hidden_dim 32 --batch_size 8 --lr0 0.02 --dropout 0 --unit_dropout 0.02",
    )
    train(mwt_expander, "mwt", data, f"--gold_file {gold} --dict_only")
    train(tagger, "pos", data, small, quick, "--composite_deep_biaff_hidden_dim 8 --batch_size 16")
    train(parser, "depparse", data, small, quick, "--deep_biaff_output_dim 16 --batch_size 200 --no_checkpoint")
    package = dict.fromkeys(("tokenize", "mwt", "pos", "depparse"), "tiny")
    models = {name: {"tiny": {}} for name in package} | {"packages": {"default": package | {"lemma": "identity"}}}
    (folder / "resources.json").write_text(json.dumps({"fr": models, "en": models}))
    shutil.copytree(folder / "fr", folder / "en")


@pytest.fixture(scope="module")
def french_models(tmp_path_factory, treebanks):
    blocks = [
        block for file in sorted(treebanks.glob("rhapsodie/*.conllu")) for block in file.read_text().split("\n\n")
    ]
    short = [block for block in blocks if 4 < block.count("\tAlign") < 14]
    train_stanza(folder := tmp_path_factory.mktemp("stanza"), [b for b in short if "\tau\t" in b] + short[:200])
    return folder


def test_stanza_tokenises_and_parses_french_into_trees_that_spell_the_words(project, french_models):
    texts = ["je vais au marché.", "c'est l'école.", *(file.read_text() for file in sorted(FLEURS.glob("*-fr-*.txt")))]
    lines = [
        f"{n}\tann\t{word}\t{at}\t{at + 1}\n" for n, t in enumerate(texts) for at, word in enumerate(spoken_words(t))
    ]
    (project.folder / "words.tsv").write_text("".join(["sentence_id\tspeaker\tword\tstart\tend\n", *lines]))
    corpus = {"format": "word_table", "path": "words.tsv", "language": "fr", "syntax": "dependency"}
    project.configure(corpora={"c": corpus}, parse={"model_dir": str(french_models)})
    project.run(target := "results/corpora/c/shards/0/joined.parquet", "--cores", "1")
    rows = {row["sentence_id"]: row for row in read_rows(dict, project.folder / target)}
    assert [row["reason"] for row in rows.values()] == [None] * len(texts)
    assert not {symbol for row in rows.values() for symbol in row["symbols"] if "punct" in symbol.lower()}
    begins = [
        [n for s, n in zip(rows[at]["symbols"], rows[at]["advance"], strict=True) if s[0] not in "()"] for at in "01"
    ]
    assert begins == [[1, 1, 1, 0, 1], [1, 0, 1, 0]]


def test_the_dependency_parser_takes_our_english_tokens(french_models):
    words = ["She", "doesn't", "eat", "(cake)."]
    (tree,) = load_parser(french_models, "default", 1, "en", "dependency")([words])
    symbols, advance = linearise(tree, words)
    assert [begun for symbol, begun in zip(symbols, advance, strict=True) if symbol[0] not in "()"] == [1, 1, 0, 1, 1]
