"""A run's figures beside those of Min et al., "Using Prosody to Predict Syntactic Structure".

The printed figures (arXiv 2608.30260) are kept as data in min_et_al_2026.csv. They enter this one
table and no other. A corpus is set beside the paper's corpus of the same style.
"""

from pathlib import Path

from prosyntax.analysis.study import Study
from prosyntax.analysis.table import MODEL, table
from prosyntax.config.training_sizes import split_variant
from prosyntax.files.schemas import Row
from prosyntax.files.spreadsheets import read_csv

SELECTORS = ("structure", "condition", "feature", "given", "against", "matched_on", "subset")
_CORPUS_OF_STYLE = {"planned": "LibriTTS", "spontaneous": "CANDOR"}


@table(
    "Beside the published figures",
    f"table column {MODEL} condition feature given against matched_on subset",
    "this_run published published_corpus published_in",
    "this_run is that cell of that table; published is cited, not computed",
)
def published(study: Study) -> list[Row]:
    style_of = {corpus.name: corpus.style for corpus in study.corpora if not corpus.synthetic}
    rows = []
    for figure in read_csv(Path(__file__).with_name("min_et_al_2026.csv")):
        selected = {key: figure[key] for key in SELECTORS if figure[key]}
        for row in study.rows[figure["table"]]:
            if style_of.get(row.get("corpus", "")) != figure["style"] or not selected.items() <= row.items():
                continue
            if split_variant(row.get("estimator", ""))[1]:
                continue
            own = {key: row.get(key) for key in ("corpus", "estimator", "measures", "converged", "synthetic", "note")}
            cited = {
                "published": float(figure["published"]),
                "published_corpus": _CORPUS_OF_STYLE[figure["style"]],
                "published_in": f"Min et al. (2026), {figure['source']}",
            }
            place = {"table": figure["table"], "column": figure["column"], **selected}
            rows.append(
                own | place | cited | {"this_run": row.get(figure["column"]), "sources": row.get("sources", [])}
            )
    return rows or [{"note": "skipped: it needs a real corpus with a `style`"}]
