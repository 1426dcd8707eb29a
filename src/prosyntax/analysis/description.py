"""Tables that describe the corpora and the models, and estimate nothing."""

from collections.abc import Iterator

from prosyntax.analysis.corpus import NotApplicable
from prosyntax.analysis.rows import or_skipped
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import MODEL, table
from prosyntax.config.limits import FEWEST_TRUSTED
from prosyntax.files import layout
from prosyntax.files.schemas import Account, Row


def _cautions(account: Account) -> Iterator[str]:
    if account.get("too_few"):
        yield f"under {FEWEST_TRUSTED} distinct sentences no decoder converges, and no interval has been checked"
    if account.get("parsed_without_punctuation"):
        yield "the text has no punctuation, so the trees are poor, and a unit may be several sentences or part of one"


@table(
    "Corpora",
    "corpus",
    "style sentences left_out speakers grouping groups words full_tokens brackets_tokens depth disfluent_share",
    "counts, and means over the sentences that are kept",
)
def corpus_statistics(study: Study) -> list[Row]:
    """Tokens are counted as in the paper: a label and each bracket are one token each."""
    rows = []
    for corpus in study.corpora:
        means = {
            name: float(corpus.covariate(name).mean())
            for name in ("n_words", "n_terminals", "n_phrases", "depth", "disfluent")
            if name in corpus.covariates.column_names
        }
        row = {
            "corpus": corpus.name,
            "style": corpus.style,
            "sentences": len(corpus.covariates),
            "left_out": corpus.account["input"] - corpus.account["kept"],
            "speakers": corpus.account["speakers"],
            "grouping": corpus.account["grouping"],
            "groups": int(corpus.folds.group.max()) + 1,
            "words": means.get("n_words"),
            "depth": means.get("depth"),
            "disfluent_share": means.get("disfluent"),
            "synthetic": corpus.synthetic,
            "sources": [corpus.file(layout.COVARIATES), corpus.file(layout.ACCOUNT)],
        }
        if corpus.imported:
            row["note"] = "an import has no trees, and only the columns that it was given"
        else:
            row["full_tokens"] = means["n_terminals"] + 3 * means["n_phrases"]
            row["brackets_tokens"] = 2 * means["n_phrases"]
            row["note"] = "; ".join(_cautions(corpus.account))
        rows.append(row)
    return rows


@table(
    "Probability leakage",
    f"{MODEL} condition",
    "n illegal_mass ill_formed_mass inflation_nats",
    "masses are means per step; inflation_nats = mean over sentences of the sum of -log(1 - leak)",
)
def leakage(study: Study) -> list[Row]:
    rows: list[Row] = []
    for model in study.decoders():
        for condition in model.conditions:
            keys = model.keys | {"condition": condition}
            with or_skipped(rows, keys):
                if model.corpus.imported:
                    raise NotApplicable("an import has no model to inspect")
                leaks = model.corpus.read(model.file(condition), ["illegal", "ill_formed", "inflation", "steps"])
                total = {name: float(leaks[name].to_numpy().sum()) for name in leaks.column_names[1:]}
                cells = {
                    "n": len(leaks),
                    "illegal_mass": total["illegal"] / total["steps"],
                    "ill_formed_mass": total["ill_formed"] / total["steps"],
                    "inflation_nats": total["inflation"] / len(leaks),
                }
                rows.append(keys | cells | model.surprisal(condition).origin)
    return rows
