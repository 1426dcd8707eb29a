"""`reverse` alone, through the workflow, with groups and two corpora. The data are synthetic."""

import html
import re

import pandas as pd
import pytest
from projects import Project, synthetic_words, write_word_table

from prosyntax.analysis.trials import generated
from prosyntax.corpora.synthetic import Synthetic

DURATION = {"structure": "full", "feature": "duration", "given": "length"}
KINDS = {"marked": (1200, 2, 20), "flat": (1200, 0, 20), "pair": (200, 2, 2), "rare": (20, 2, 1)}
"""Each kind of speaker's sentences, planted effect and speakers."""


def corpus(folder, kinds, first_seed):
    folder.mkdir()
    sentences = [
        sentence | {"id": f"{kind}-{number}", "speaker": f"{kind}-{number % speakers}"}
        for seed, (kind, (size, effect, speakers)) in enumerate(kinds.items(), first_seed)
        for number, sentence in enumerate(synthetic_words(size, effect, seed))
    ]
    write_word_table(folder, sentences)
    table = pd.read_csv(folder / "words.tsv", sep="\t")
    table.assign(kind=table.speaker.str.partition("-")[0]).to_csv(folder / "words.tsv", sep="\t", index=False)
    return {"format": "word_table", "path": str(folder / "words.tsv"), "trees": str(folder / "trees.tsv")}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("findings"))
    talk = corpus(project.folder / "talk", KINDS, 0) | {"style": "spontaneous", "group_by": ["kind"]}
    read = corpus(project.folder / "read", {"marked": (600, 2, 15)}, 9) | {"style": "planned"}
    read |= {"conditions": ["duration+shuffled_duration"], "controls": ["word", "pause"]}
    project.configure(
        corpora={"talk": talk, "read": read}, estimators=["reverse"], conditions=["duration"], structures=["full"]
    )
    project.output = project.run().stdout
    return project


@pytest.fixture(scope="module")
def truth():
    return generated(Synthetic.model_construct(sentences=1200, effect=2, seed=0), "duration")[2]


def numbers(row, *names):
    return [float(row[name]) for name in names]


def test_the_summary_and_report_need_no_decoder(study):
    assert all(text in study.output for text in ("I(S;duration|N)", "I(S;duration|N,word)"))
    assert "Recovered" not in study.output
    assert not (study.results / "training").exists()
    assert "All" in study.prosyntax("verify").stdout


def test_the_page_and_the_summary_state_what_was_planted_in_plain_words(study):
    page = (study.results / "report.html").read_text().partition('id="findings"')[2].partition("</section>")[0]
    claims = [html.unescape(claim) for claim in re.findall("<h4>(.*?)</h4>", page)]
    assert claims[0] == "Duration per syllable carries information about the syntactic tree, even beyond word identity."
    assert "What duration per syllable tells differs by kind." in claims
    assert "The corpora read and talk differ: in read, duration per syllable told more." in claims
    assert any("shuffled values are not shown to carry" in claim for claim in claims)
    summary = " ".join(study.output.split())
    assert all(claim in summary for claim in claims)
    assert "AUTOMATIC TREES" in summary
    words = re.sub("<[^>]*>", "", page)
    assert not re.search(r"reverse|compact|skipped|I\(S|\w_\w", re.sub(r"tables/\w+", "", words))


def test_each_groups_figure_is_its_own(study, truth):
    marked, flat = (study.row("groups", by="kind", group=name, **DURATION) for name in ("marked", "flat"))
    assert float(marked["nats"]) == pytest.approx(truth, rel=0.15)
    assert float(flat["nats"]) == pytest.approx(0, abs=0.05)
    assert (marked["n"], marked["speakers"]) == ("1200", "20")
    assert (study.results / "figures" / "groups.talk.pdf").exists()


def test_every_speaker_has_a_row(study):
    rows = [row for row in study.table("groups") if row["by"] == "speaker" and row["given"] == "length"]
    assert len(rows) == sum(speakers for _, _, speakers in KINDS.values())


def test_groups_are_compared_unless_they_are_too_small(study, truth):
    row = study.row("contrasts", first="flat", second="marked", **DURATION)
    low, high, plain, adjusted = numbers(row, "ci_low", "ci_high", "p_cluster", "p_adjusted")
    assert low < -truth < high < 0
    assert plain < adjusted < 0.001
    few = study.row("contrasts", first="marked", second="pair", **DURATION)
    assert (few["p_cluster"], few["ci_low"], "no test" in few["note"]) == ("", "", True)
    assert study.row("groups", group="rare", **DURATION)["note"].startswith("skipped")


def test_features_and_corpora_are_compared(study):
    features = study.row("contrasts", corpus="read", by="feature", given="length")
    assert (features["first"], float(features["ci_low"]) > 0) == ("duration", True)
    assert float(study.row("contrasts", first="read", second="talk", **DURATION)["ci_low"]) > 0
    assert float(study.row("style_matching", **DURATION)["ci_high"]) < 0


def test_noise_tells_nothing_and_shares_nothing(study):
    noise = study.row("information", corpus="read", feature="shuffled_duration", given="length")
    shared = study.row("redundancy", corpus="read", given="length")
    for row in (noise, shared):
        low, high = numbers(row, "ci_low", "ci_high")
        assert low < 0 < high


def test_a_control_takes_away_what_it_shares_with_the_feature(study):
    alone, word, pause = (
        float(study.row("information", corpus="read", feature="duration", given=given)["nats"])
        for given in ("length", "word", "pause")
    )
    assert 0 < word < alone
    assert 0 < pause < alone


def test_a_group_leads_back_to_its_own_job(study):
    explained = study.prosyntax("explain", "groups", "group=flat", "given=length").stdout
    assert "reverse_by_group" in explained
