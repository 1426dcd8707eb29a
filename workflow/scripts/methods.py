"""Write the methods of the run, and their BibTeX."""

from pathlib import Path

from prosyntax.provenance.job import run
from prosyntax.report.methods.text import Origins, methods_of
from prosyntax.report.run import Run


def main(finished: Run, origins: Origins, md: Path, tex: Path, bib: Path) -> None:
    methods = methods_of(finished, origins)
    for path, text in ((md, methods.markdown()), (tex, methods.latex()), (bib, methods.bibtex())):
        path.write_text(text, encoding="utf-8")


run(main)
