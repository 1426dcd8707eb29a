import json

import jsonschema
import pytest
import yaml
from projects import DEFAULTS, REPOSITORY, corpus_for, synthetic_words, write_word_table
from skeleton import write_candor

from prosyntax.config.conditions import Condition, contrasts, with_baselines
from prosyntax.errors import InputError
from prosyntax.planning.loading import load_plan
from prosyntax.planning.settings import Config, json_schema


@pytest.fixture
def plan_with(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corpus = write_word_table(tmp_path, synthetic_words(60))

    def checked(own=(), **changes):
        return load_plan(DEFAULTS | {"corpora": DEFAULTS["corpora"] | {"talk": corpus | dict(own)}} | changes, [], True)

    return checked


def test_baselines_are_added_and_length_always_stands_beside_none():
    names = with_baselines(["duration+pause", "pause + text"], ["duration"])
    assert names == [
        "none",
        "length",
        "duration",
        "pause",
        "duration+pause",
        "lexical",
        "lexical+duration",
        "text",
        "text+pause",
    ]
    pairs = {(c.feature, c.given) for c in contrasts(names)}
    assert {(f, "length") for f, given in pairs if given == "none" and f != "length"} <= pairs


def test_a_users_corpora_run_instead_of_the_synthetic_one(plan_with):
    assert list(plan_with().design.corpora) == ["talk"]
    assert list(plan_with(run=["synthetic"]).design.corpora) == ["synthetic"]


def test_a_corpus_overrides_only_the_keys_that_it_names():
    corpus = corpus_for(format="audio", path=".", filters={"min_words": 5})
    assert dict(corpus.settings.filters) == DEFAULTS["filters"] | {"min_words": 5}


def test_numbers_that_yaml_reads_as_text_are_numbers():
    checked = Config.checked(
        DEFAULTS | {"t5": DEFAULTS["t5"] | {"learning_rate": "3e-4", "epochs": "2", "as_published": "True"}}
    ).t5
    assert (checked.learning_rate, checked.epochs, checked.as_published) == (0.0003, 2, True)


def test_the_stored_schema_is_the_generated_one_and_admits_our_own_files():
    schema = json.loads((REPOSITORY / "workflow" / "schemas" / "config.schema.json").read_text())
    assert schema == json_schema(), "Run: prosyntax schema > workflow/schemas/config.schema.json"
    for file in REPOSITORY.glob("config/*.yaml"):
        jsonschema.validate(yaml.safe_load(file.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"corpora": {"talk": {"fold": 3}}}, schema)


@pytest.mark.parametrize(
    ("own", "changes", "message"),
    [
        ({}, {"condtions": []}, "Did you mean 'conditions'"),
        ({"fold": 3}, {}, "corpora.talk.*Did you mean 'folds'"),
        ({}, {"conditions": ["durration"]}, "Did you mean 'duration'"),
        ({}, {"conditions": ["none+pause"]}, "must be `none`"),
        ({}, {"conditions": ["shuffled_text"]}, "cannot be a feature"),
        ({}, {"conditions": ["text+pitch"]}, "pitch needs audio, and the corpus talk has none"),
        ({}, {"conditions": ["shuffled_mpm"]}, "needs audio"),
        ({}, {"export_features": ["npvi"]}, "needs aligned phones"),
        ({"labels": "trees.tsv"}, {"conditions": ["accent_from_text"]}, "computed from the tree"),
        ({}, {"export_features": ["accent_from_text"]}, "needs `labels`"),
        ({"events": {"train_on": "burnc"}}, {}, "Unknown corpus 'burnc'"),
        ({}, {"probing": DEFAULTS["probing"] | {"tasks": {"emotion": "talk"}}}, "needs audio"),
        ({}, {"run": []}, "nothing to do"),
        ({"speaker": 7}, {}, "Put it in quotes"),
        ({}, {"structures": ["ful"]}, "Did you mean 'full'"),
        ({}, {"estimators": ["t5"], "text_encoder": "scratch"}, "needs a pretrained"),
        ({}, {"run": ["tlak"]}, "Did you mean 'talk'"),
        ({}, {"folds": 1}, "In folds: 1 is less"),
        ({}, {"folds": True}, "True is not a number"),
        ({"compact": {"widht": 8}}, {}, "key in corpora.talk.compact: 'widht'. Did you mean 'width'"),
        ({"style": "read"}, {}, "In corpora.talk.style: 'read' is not allowed.*'planned' or 'spontaneous'"),
        ({}, {"structures": ["full", "full"]}, "'full' is listed twice"),
        ({"path": "nowhere.tsv"}, {}, "`path` of the corpus talk does not exist: /.*nowhere.tsv"),
        ({"trees": "."}, {}, "inside the corpus"),
        ({"format": "wordtable"}, {}, "Did you mean 'word_table'"),
        ({"format": "textgrid"}, {}, "needs `transcripts`"),
        ({"subsets": ["dev-clean"]}, {}, "does not use"),
        ({}, {"celex": "no/epw.cd"}, "`celex` of the corpus talk does not exist"),
        ({}, {"celex": "{x}.cd"}, "takes for a wildcard"),
        ({}, {"text_encoder": "./models/t5"}, "`text_encoder` of the corpus talk does not exist"),
        ({"trees": None, "parse": {"model_dir": "."}}, {}, "not a folder of Stanza's models for the language en"),
    ],
)
def test_a_mistake_is_named_before_any_job(plan_with, own, changes, message):
    with pytest.raises(InputError, match=message):
        plan_with(own, **changes)


def test_snakemake_shows_the_cause_and_no_traceback(project):
    project.configure(conditions=["timbre"])
    done = project.run(fails=True)
    assert "Unknown condition or feature of synthetic: 'timbre'" in done.stderr
    assert "Traceback" not in done.stderr
    assert not (project.folder / "logs").exists()


def test_the_papers_configuration_plans_every_job(project):
    write_candor(project.folder / "data" / "candor", "talk", [(0, 1, 2, "Hello there.")]).touch()
    (project.folder / "config.yaml").write_text((REPOSITORY / "config" / "paper.yaml").read_text())
    files = project.pending()
    for corpus, folds in (("libritts", 10), ("candor", 5)):
        for estimator in ("t5", "compact"):
            assert sum(f.startswith(f"training/{corpus}/{estimator}/brackets/text+pause/") for f in files) == folds
    assert {
        "resources/libritts/train-clean-100",
        "resources/stanza/en/constituency/default",
        "tables/paper/table4.tex",
    } <= files
    assert not any("/t5/" in file for file in project.pending("--config", "estimators=[compact]"))


@pytest.mark.parametrize("joint", ["pause+duration", "duration+shuffled_duration", "text+shuffled_pause+pause"])
def test_the_models_of_a_redundancy_each_have_two_different_inputs(joint):
    models = Condition.parse(joint).at_equal_width()
    assert [len(set(model.features)) for model in models] == [2] * 4
    assert [len(set(model.features) & set(models[3].features)) for model in models] == [0, 1, 1, 2]
