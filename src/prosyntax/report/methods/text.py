"""The methods as a whole, and their files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from prosyntax.analysis.names import listed
from prosyntax.files import layout
from prosyntax.report.escaping import in_latex, in_markdown
from prosyntax.report.methods.data import data_paragraph
from prosyntax.report.methods.estimation import estimation_paragraph
from prosyntax.report.methods.jobs import Jobs
from prosyntax.report.methods.references import bibtex, corpus_citation, reference
from prosyntax.report.prose import Citation, Prose, plain
from prosyntax.report.run import Run

Origins = Mapping[str, Sequence[str]]
"""For each corpus, the names of its format and of its downloads. No job records the first."""


@dataclass(frozen=True)
class Methods:
    """`reminders` say what the author must still add or check."""

    paragraphs: list[Prose]
    reminders: list[str]

    @property
    def cited(self) -> list[str]:
        return sorted({part.key for prose in self.paragraphs for part in prose if isinstance(part, Citation)})

    @property
    def references(self) -> list[str]:
        return list(map(reference, self.cited))

    def markdown(self) -> str:
        paragraphs = [in_markdown(plain(prose)) for prose in self.paragraphs]
        references = "\n".join(f"- {in_markdown(line)}" for line in self.references)
        return (
            "\n\n".join(
                [
                    "## Methods",
                    *(f"> {in_markdown(line)}" for line in self.reminders),
                    *paragraphs,
                    "## References",
                    references,
                ]
            )
            + "\n"
        )

    def latex(self) -> str:
        paragraphs = (
            "".join(rf"\citep{{{part.key}}}" if isinstance(part, Citation) else in_latex(str(part)) for part in prose)
            for prose in self.paragraphs
        )
        comments = "".join(f"% {line}\n" for line in ("Needs the package natbib, and methods.bib.", *self.reminders))
        return comments + "\n\n".join(paragraphs) + "\n"

    def bibtex(self) -> str:
        return "\n".join(map(bibtex, self.cited))


def _reminders(run: Run, jobs: Jobs, sources: Mapping[str, Citation | None]) -> Iterator[str]:
    """Trees that came with a corpus count as a parser's unless its configuration says otherwise."""
    real = {name: own for name, own in run.results.design.corpora.items() if not own.synthetic}
    if uncited := [name for name in real if not sources[name]]:
        yield f"Add your own citation for {listed(uncited)}."
    if assumed := [name for name, own in real.items() if own.automatic_trees and not jobs.of("parse", corpus=name)]:
        yield f"Name the parser of {listed(assumed)}, or set 'trees_by: people' if people made the trees."


def methods_of(run: Run, origins: Origins) -> Methods:
    jobs = Jobs(run.results.chain([layout.STUDY]))
    corpora = {row["corpus"]: row for row in run.tables["corpus_statistics"]}
    sources = {name: corpus_citation(origins[name]) for name in corpora}
    data = [data_paragraph(run, row, jobs.of(corpus=name), sources[name]) for name, row in corpora.items()]
    return Methods([*data, estimation_paragraph(run, jobs)], list(_reminders(run, jobs, sources)))
