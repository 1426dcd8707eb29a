"""All the findings of a run, in the order in which they are read."""

from prosyntax.report.cells import corpus_title
from prosyntax.report.findings.comparisons import corpus_comparisons, feature_comparison, group_findings
from prosyntax.report.findings.corpus import about_corpus, corpus_caveats
from prosyntax.report.findings.decoders import NOT_THE_INFORMATION, decoder_findings
from prosyntax.report.findings.features import feature_findings
from prosyntax.report.findings.finding import Caveat, Section
from prosyntax.report.findings.predictions import prediction_findings
from prosyntax.report.prose import say
from prosyntax.report.run import Run, TableRow

_EACH_CORPUS = Caveat("Each corpus", say("The caveats of each corpus bear on these comparisons too."))


def _corpus_section(run: Run, row: TableRow) -> Section:
    name = row["corpus"]
    measured = [*feature_findings(run, name), *feature_comparison(run, name), *group_findings(run, name)]
    recovered = list(decoder_findings(run, name))
    caveats = [*corpus_caveats(run, row), *([NOT_THE_INFORMATION] if recovered else [])]
    return Section(corpus_title(row), measured + recovered, name, about_corpus(run, row), caveats)


def sections(run: Run) -> list[Section]:
    others = (
        Section("Across corpora", list(corpus_comparisons(run)), caveats=[_EACH_CORPUS]),
        Section("Predicting labels", list(prediction_findings(run))),
    )
    corpora = [_corpus_section(run, row) for row in run.tables["corpus_statistics"]]
    return corpora + [section for section in others if section.findings]
