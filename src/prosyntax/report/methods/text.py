"""The methods as a whole, and their files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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
    """`uncited` are the real corpora whose source is not known here."""

    paragraphs: list[Prose]
    uncited: list[str]

    @property
    def cited(self) -> list[str]:
        return sorted({part.key for prose in self.paragraphs for part in prose if isinstance(part, Citation)})

    @property
    def references(self) -> list[str]:
        return list(map(reference, self.cited))

    def markdown(self) -> str:
        paragraphs = [in_markdown(plain(prose)) for prose in self.paragraphs]
        references = "\n".join(f"- {in_markdown(line)}" for line in self.references)
        return "\n\n".join(["## Methods", *paragraphs, "## References", references]) + "\n"

    def latex(self) -> str:
        paragraphs = (
            "".join(rf"\citep{{{part.key}}}" if isinstance(part, Citation) else in_latex(str(part)) for part in prose)
            for prose in self.paragraphs
        )
        return "% Needs the package natbib, and methods.bib.\n" + "\n\n".join(paragraphs) + "\n"

    def bibtex(self) -> str:
        return "\n".join(map(bibtex, self.cited))


def methods_of(run: Run, origins: Origins) -> Methods:
    jobs = Jobs(run.results.chain([layout.STUDY]))
    corpora = {row["corpus"]: row for row in run.tables["corpus_statistics"]}
    sources = {name: corpus_citation(origins[name]) for name in corpora}
    data = [data_paragraph(run, row, jobs.of(corpus=name), sources[name]) for name, row in corpora.items()]
    uncited = [name for name, row in corpora.items() if not sources[name] and row["synthetic"] != "True"]
    return Methods([*data, estimation_paragraph(run, jobs)], uncited)
