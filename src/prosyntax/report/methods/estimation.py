"""The methods that all corpora share: the estimators, the intervals and the software."""

from collections.abc import Iterator

from prosyntax.analysis.names import (
    capitalised,
    control_name,
    estimator_name,
    feature_name,
    listed,
    representation_name,
    spaced,
    structure_name,
)
from prosyntax.config.conditions import CONTEXTS
from prosyntax.provenance.explain import fold_results
from prosyntax.report.findings.finding import is_noise, is_prosody
from prosyntax.report.methods.jobs import Jobs
from prosyntax.report.methods.references import cite
from prosyntax.report.prose import Prose, joined, say
from prosyntax.report.run import Run

_DECODERS = {
    "compact": say("a feed-forward network that writes the tree symbol by symbol"),
    "t5": say("an encoder-decoder built on T5 {}", cite("raffel2020")),
}


def _question(run: Run) -> Iterator[Prose]:
    rows = run.rows("information")
    features = dict.fromkeys(row["feature"] for row in rows if row["feature"] not in CONTEXTS)
    if prosodic := [feature_name(name) for name in features if is_prosody(name)]:
        yield say(
            "Following earlier work {}, we asked how much {} {} about {}, in nats "
            "per sentence. Trees were stripped of their words and punctuation.",
            *(cite("min2026"), listed(prosodic), "tell" if len(prosodic) > 1 else "tells"),
            listed(dict.fromkeys(structure_name(row["structure"]) for row in rows)),
        )
    if any(map(is_noise, features)):
        yield say("Values that were shuffled between words served as a check.")


def _reverse(run: Run, jobs: Jobs) -> Iterator[Prose]:
    if not (fitted := jobs.of("reverse", estimator="reverse")):
        return
    folds = fold_results(run.results, fitted.records[0]["output"])["folds"]
    yield say(
        "Where that work predicts trees from prosody, we estimated the mutual information by predicting each word's "
        "prosody, binned by rank, with two additive models in {}-fold cross-validation. Both knew the sentence's "
        "length, the word's position and the earlier words' values, and one also knew the word's place in the tree. "
        "The estimate is their difference in log-likelihood, corrected for the cost of learning from finite data.",
        str(len(folds)),
    )
    if controls := fitted.values("settings.controls"):
        yield say(
            "In further fits, both models were also given one control: {}.", " or ".join(map(control_name, controls))
        )
    if keys := jobs.of("reverse_by_group").wildcard("by"):
        yield say("The models were also fitted anew to each group of {}.", listed(map(spaced, keys)))


def _decoders(run: Run, jobs: Jobs) -> Iterator[Prose]:
    trained = jobs.of("train")
    for estimator in (name for name in trained.wildcard("estimator") if "@" not in name):
        own = trained.of(estimator=estimator)
        by_corpus = [own.of(corpus=corpus) for corpus in own.wildcard("corpus")]
        folds, repeats = (
            " or ".join(sorted({str(len(one.wildcard(key))) for one in by_corpus})) for key in ("fold", "repeat")
        )
        yield say(
            "{}{} was trained to predict the tree with and without prosody, in {}-fold cross-validation{}.",
            capitalised(estimator_name(estimator)),
            say(", {},", _DECODERS[estimator]) if estimator in _DECODERS else (),
            *(folds, "" if repeats == "1" else f" with {repeats} runs for each fold"),
        )
    if run.rows("entropy"):
        yield say(
            "An entropy is a decoder's mean surprisal of held-out sentences, and the difference of two is what the "
            "decoder recovered, which is not the information itself."
        )
    if encoders := jobs.of("encode_text", "train", "train_base").model_names():
        yield say("Text was encoded by the pretrained model {}.", encoders)
    if trained.where("facts.converged", False):
        yield say("Not all decoders converged.")


def _learned_prosody(run: Run, jobs: Jobs) -> Iterator[Prose]:
    if predicted := jobs.of("predict_events"):
        yield say(
            "Prosodic events were predicted from {}, by classifiers that had not met the speaker.",
            " and from ".join(predicted.wildcard("predictor")),
        )
    if pretrained := jobs.of("pretrain"):
        sizes = pretrained.named("settings.settings.size")
        yield say("A Masked Prosody Model {} was pretrained anew, in its {} size.", cite("wallbridge2025"), sizes)
    if probed := jobs.of("probe"):
        yield say(
            "Representations ({}) were scored on held-out speakers by {} probes, for the tasks {}.",
            *(
                "; ".join(map(representation_name, probed.wildcard("representation"))),
                listed(probed.wildcard("probe")),
                listed(probed.wildcard("task")),
            ),
        )
    if run.rows("events") or run.rows("probes"):
        yield say(
            "The intervals of those scores come from {} resamples of the speakers.", f"{run.results.design.bootstrap:,}"
        )


def _inference(run: Run) -> Iterator[Prose]:
    if run.rows("information"):
        yield say(
            "The 95% intervals of these estimates are t intervals on the variance of a jackknife over the folds' "
            "groups, plus that of learning, with approximate degrees of freedom {}.",
            cite("satterthwaite1946"),
        )
    if any(row["p_adjusted"] for row in run.rows("contrasts")):
        yield say(
            "Differences were tested at equal sentence lengths, and their p-values adjusted for all comparisons {}.",
            cite("holm1979"),
        )


def _software(jobs: Jobs) -> Prose:
    commits = [commit[:7] for commit in jobs.values("code.commit")]
    modified = ", with local changes" if jobs.where("code.modified", True) else ""
    seeds = jobs.of("gather", "reverse").values("settings.seed")
    return say(
        "The analysis was run with prosyntax {}{} {}, a Snakemake workflow {}{}.",
        *(jobs.named("versions.prosyntax"), f", at commit {listed(commits)}{modified}" if commits else ""),
        *(cite("prosyntax"), cite("molder2021"), f", with the random seed {listed(seeds)}" if seeds else ""),
    )


def estimation_paragraph(run: Run, jobs: Jobs) -> Prose:
    return joined(
        [
            *_question(run),
            *_reverse(run, jobs),
            *_decoders(run, jobs),
            *_inference(run),
            *_learned_prosody(run, jobs),
            _software(jobs),
        ]
    )
