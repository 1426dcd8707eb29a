"""The paper's tables, through LaTeX and back to text."""

import shutil
import subprocess

import pytest

from prosyntax.report.cells import read_tables
from prosyntax.report.paper_tables import write_paper_table

pytestmark = pytest.mark.integration

HOSTILE = r"[a] \input{/x} 100% $(b) c_d & #1 ~^ <script> =SUM( |"
DOCUMENT = r"""\documentclass{article}\usepackage{booktabs,adjustbox}\begin{document}
\input{table1}\input{table2}\input{table3}\input{table4}\end{document}"""


def test_the_tables_compile_and_keep_text_as_text(finished, tmp_path):
    for table in (finished.results / "tables" / "paper").glob("*.tex"):
        shutil.copy(table, tmp_path)
    tables = read_tables((finished.results / "tables").glob("*.csv"))
    tables["corpus_statistics"][0]["corpus"] = HOSTILE
    write_paper_table("table1", tables, **{suffix: tmp_path / f"table1.{suffix}" for suffix in ("csv", "md", "tex")})
    (tmp_path / "paper.tex").write_text(DOCUMENT)
    subprocess.run(["pdflatex", "-halt-on-error", "-no-shell-escape", "paper"], cwd=tmp_path, check=True, input=b"")
    text = subprocess.check_output(["pdftotext", "-layout", "paper.pdf", "-"], cwd=tmp_path, text=True)
    for piece in ("[a]", r"\input{/x}", "100%", "$(b)", "& #1", "<script>", "=SUM( |", "H(S|duration)"):
        assert piece in text
    for estimator in ("reverse", "compact"):
        row = finished.row("information", estimator=estimator, feature="duration", given="length")
        assert f"{float(row['nats']):.2f}" in text
