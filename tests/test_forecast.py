"""What the doctor expects of a run. benchmarks/forecast.py measures how right it is."""

import re
from collections import Counter

import pytest
from projects import DEFAULTS, synthetic_words, write_word_table

from prosyntax.planning.doctor import forecast
from prosyntax.planning.doctor.costs import cpu_seconds
from prosyntax.planning.doctor.pending import PendingJob
from prosyntax.planning.doctor.sensitivity import CLEAR_TOTAL_NATS, sensitivity
from prosyntax.planning.doctor.speed import Slowness
from prosyntax.planning.plan import Plan
from prosyntax.planning.settings import Config


@pytest.fixture
def plan_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def plan(sentences, **settings):
        return Plan(Config.checked(DEFAULTS | {"corpora": {"talk": write_word_table(tmp_path, sentences)}} | settings))

    return plan


def test_the_doctor_counts_the_jobs_of_a_dry_run_and_names_those_it_cannot_time(project):
    corpora = {"talk": write_word_table(project.folder, synthetic_words(60))}
    project.configure(corpora=corpora, conditions=["pause"], structures=["full"], estimators=["reverse", "t5"], folds=2)
    said = project.prosyntax("doctor").stdout
    total = re.search(r"^total +(\d+)", project.run("--dry-run").stdout, re.MULTILINE)[1]
    assert f"The {total} jobs to do should take about" in said
    assert "does not count the jobs named download, train_length, train_none, train_prosody" in said
    assert "may be too little speech: durations" in said
    assert not (project.folder / "logs").exists()


def test_a_script_counts_each_text_once(plan_of):
    texts = list({tuple(s["words"]): s for s in synthetic_words(100)}.values())
    words = sum(len(text["words"]) for text in texts)
    script = [text | {"id": f"{text['id']}-{reader}", "speaker": reader} for text in texts for reader in "abcdef"]
    said = sensitivity(plan_of(script)["talk"])[1]
    assert f"With {words:,} words" in said
    assert float(re.search(r"about ([\d.]+) nats", said)[1]) == pytest.approx(CLEAR_TOTAL_NATS / words, abs=0.05)


def test_training_costs_follow_the_settings_and_the_machine(plan_of):
    job = PendingJob(
        "train_base", {"corpus": "talk", "estimator": "compact", "context": "none", "fold": "0"}, 1, [], []
    )

    def seconds(epochs, network):
        plan = plan_of(synthetic_words(100), compact=DEFAULTS["compact"] | {"base_epochs": epochs})
        return cpu_seconds(job, plan, Slowness(python=0, network=network))

    assert seconds(6, 1) == pytest.approx(3 * seconds(2, 1)) == pytest.approx(seconds(2, 3))


@pytest.mark.parametrize(("cores", "seconds"), [(1, 40), (2, 20), (64, 20)])
def test_cores_do_not_shorten_a_chain_of_jobs(monkeypatch, cores, seconds):
    files = [([], ["a"]), (["a"], ["b"]), ([], ["c"]), ([], ["d"])]
    monkeypatch.setattr(forecast, "pending_jobs", lambda *_: [PendingJob("rule", {}, 1, *own) for own in files])
    monkeypatch.setattr(forecast, "cpu_seconds", lambda *_: 10)
    monkeypatch.setattr(forecast, "probe", lambda: Slowness(python=0))
    found = forecast.forecast(None, [], cores)
    assert (found.seconds, found.cpu_seconds) == (seconds, Counter(rule=40))
