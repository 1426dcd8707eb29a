"""The methods of one corpus: its sentences, word times, trees and prosody."""

from collections.abc import Iterator

from prosyntax.analysis.names import feature_name, listed, stage_name
from prosyntax.config.conditions import SHUFFLED
from prosyntax.files import layout
from prosyntax.files.schemas import Account
from prosyntax.report.cells import grouped
from prosyntax.report.methods.jobs import Jobs
from prosyntax.report.methods.references import cite
from prosyntax.report.prose import Citation, Prose, count, joined, say, series
from prosyntax.report.run import LEFT_OUT, Run, TableRow

_SYLLABLE_SOURCES = {
    "own": say("the corpus's own counts"),
    "lexicon": say("a pronunciation lexicon"),
    "celex": say("CELEX {}", cite("baayen1995")),
    "cmudict": say("CMUdict"),
    "phones": say("the aligned phones"),
    "spelling": say("the spelling"),
}
_FAMILY_SOURCES = {"wavelet": "suni2017", "tilt": "taylor2000", "momel": "hirst1993", "tcog": "barnes2012"}
_TRACKERS = {
    "praatfan": say("praatfan's implementation of Praat's autocorrelation method, on low-passed sound"),
    "world": say("WORLD's DIO and StoneMask {}", cite("morise2016")),
    "praat": say("Praat's autocorrelation, through Parselmouth {}", cite("jadoul2018")),
}
_CLUSTERS = {
    "block": "contiguous block of sentences",
    "fold": "the import's fold",
    "speaker and text": "speaker and by text, since the speakers read a script",
    "text": "text, since the speakers read a script",
}


def _size(run: Run, row: TableRow, jobs: Jobs, source: Citation | None) -> Iterator[Prose]:
    name = row["corpus"]
    if truth := jobs.of("truth"):
        grammar = truth.named("settings.source.grammar")
        yield say("The corpus {} is synthetic: it was generated from the {} grammar, and is no speech.", name, grammar)
    codes = jobs.of("join").values("settings.speech.language")
    yield say(
        "We analysed {} sentences{} from the corpus {}{}{}.",
        count(row, "sentences"),
        say(" by {} speaker{}", count(row, "speakers"), "" if row["speakers"] == "1" else "s")
        if row["speakers"]
        else (),
        *(
            name,
            say(" {}", source) if source else (),
            f", whose language has the code {listed(codes)}" if codes else "",
        ),
    )
    stages = grouped(run.rows(LEFT_OUT, corpus=name), "stage")
    if losses := [say("{} {}", count(rows[0], "stage_count"), stage_name(stage)) for (stage,), rows in stages.items()]:
        yield say("Before that, sentences or recordings were left out: {}.", series(losses))


def _times(jobs: Jobs) -> Iterator[Prose]:
    if recogniser := jobs.of("recognise").model_names():
        yield say("Long recordings were cut into sentences with the recogniser {}.", recogniser)
    if aligned := jobs.of("align"):
        trained = "an acoustic model trained on the corpus and " if jobs.of("train_aligner") else ""
        yield say(
            "Words were timed with the Montreal Forced Aligner {} {}, with {}{}.",
            *(aligned.named("facts.mfa"), cite("mcauliffe2017"), trained, aligned.model_names()),
        )
    elif jobs.of("import_timings"):
        yield say("Word times were taken from the corpus.")
    if checked := jobs.of("check"):
        helped = f", with the help of the recogniser {checked.model_names()}" if checked.models() else ""
        yield say("The alignments were checked automatically{}.", helped)
    if jobs.of("gather").where("settings.drop_interpolated", False):
        yield say("Sentences with interpolated word times were not left out.")


def _trees(jobs: Jobs, account: Account, automatic: bool) -> Iterator[Prose]:
    if parsed := jobs.of("parse"):
        is_downloaded = any(file.is_relative_to(layout.RESOURCES) for file in parsed.models())
        models = (
            f"its package {parsed.named('settings.package')}" if is_downloaded else f"the models {parsed.model_names()}"
        )
        yield say(
            "Sentences were parsed into {} trees by Stanza {} {}, with {}.",
            *(parsed.named("settings.syntax"), parsed.named("versions.stanza"), cite("qi2020"), models),
        )
    else:
        yield say("The trees were made beforehand, by {}.", "a parser" if automatic else "people")
    if "lifted_share" in account:
        lifted = say(", after crossing arcs had been lifted {}", cite("nivre2005")) if account["lifted_share"] else ()
        yield say("Each word and its dependents were written as a phrase{}.", lifted)


def _feature_names(jobs: Jobs) -> list[str]:
    return list(dict.fromkeys(feature_name(name.replace(SHUFFLED, "")) for name in jobs.wildcard("feature")))


def _prosody(jobs: Jobs, account: Account) -> Iterator[Prose]:
    features = jobs.of("feature")
    if pauses := features.of(feature="pause"):
        has_final = pauses.where("settings.method.arguments.final_pause", True)
        yield say(
            "Pause length is the silence after a word{}.", "" if has_final else ", except after a sentence's last"
        )
    if counted := _feature_names(features.where("settings.method.inputs", "syllables")):
        used = sorted(account.get("syllable_sources", {}).items(), key=lambda item: -item[1])
        sources = [_SYLLABLE_SOURCES[source] for source, _ in used if source in _SYLLABLE_SOURCES]
        yield say("For {}, syllables were counted from {}.", listed(counted), series(sources))
    if own := _feature_names(features.where("settings.method.inputs", "own_features")):
        yield say("The values of {} came with the corpus.", listed(own))
    for tracker in (path.rpartition(":")[2] for path in jobs.of("tracks").values("settings.tracker")):
        yield say("F0 was tracked every 10 ms with {}.", _TRACKERS.get(tracker, tracker))
    if measured := jobs.of("measure"):
        families = [
            joined([feature_name(family), cite(_FAMILY_SOURCES[family]) if family in _FAMILY_SOURCES else ()])
            for family in measured.wildcard("family")
        ]
        yield say("For each word we measured {}.", series(families))
    if acoustic := measured.where("settings.family.needs_audio", True):
        yield say("Log F0 and level were z-scored for each {}.", acoustic.named("settings.normalise"))


def data_paragraph(run: Run, row: TableRow, jobs: Jobs, source: Citation | None) -> Prose:
    """From a row of corpus_statistics, and the jobs of its corpus."""
    account, described = run.account(row["corpus"]), run.results.design.corpora[row["corpus"]]
    sentences = list(_size(run, row, jobs, source))
    if described.imported:
        sentences.append(say("Their surprisals were computed elsewhere, and imported."))
    elif not described.synthetic:
        sentences += [*_times(jobs), *_trees(jobs, account, described.automatic_trees)]
    sentences += _prosody(jobs, account)
    sentences.append(say("Folds and intervals were grouped by {}.", _CLUSTERS.get(row["grouping"], row["grouping"])))
    return joined(sentences)
