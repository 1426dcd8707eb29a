"""The tables of prosodic events, of the masked prosody model and of its probes."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from prosyntax.analysis.metrics import Metric, metric, scored, weighted_mean
from prosyntax.analysis.study import Study
from prosyntax.analysis.table import table
from prosyntax.files import layout
from prosyntax.files.schemas import DETECTED, YES, Row
from prosyntax.files.spreadsheets import read_csv
from prosyntax.files.tables import read_table
from prosyntax.mpm.probing.settings import SPEECH_MODEL, TASKS

if TYPE_CHECKING:
    from pandas import DataFrame


def _cells(study: Study, score: Metric, rows: "DataFrame", name: str) -> Row:
    clusterings = [rows[by].to_numpy() for by in ("group", "text") if by in rows and rows[by].notna().all()]
    return scored(score, clusterings, study.design.bootstrap, study.design.seed, name)


def _read(study: Study, file: str) -> "DataFrame":
    import pandas as pd

    stored = read_table(study.locate(file))
    return pd.DataFrame({name: stored[name].to_numpy() for name in stored.column_names})


def _about_labels(labels_by: str | None) -> list[str]:
    return [f"the labels were made by {labels_by}"] if labels_by else []


@table(
    "Prosodic events, on held-out speakers",
    "corpus event predictor",
    "trained_on n speakers accuracy ci_low ci_high f1 f1_low f1_high majority_accuracy",
    "over labelled words, without sentence ends for boundaries; f1 is the event's, or for types their mean",
    optional=True,
)
def events(study: Study) -> list[Row]:
    found = []
    for job in study.design.events:
        file = layout.OUTCOMES.format(**vars(job))
        for event, outcomes in _read(study, file).groupby("event", sort=False):
            majority = outcomes[outcomes["predictor"] == "majority"]
            for predictor, rows in outcomes[outcomes["predictor"] != "majority"].groupby("predictor", sort=False):
                pair = rows[["truth", "predicted"]].to_numpy()
                truth, said = (pair == YES if event in DETECTED else np.unique(pair, return_inverse=True)[1]).T
                f1 = _cells(study, metric("f1" if event in DETECTED else "macro_f1", truth, said), rows, "f1")
                found.append(
                    {"corpus": job.corpus, "event": event, "predictor": predictor, "n": len(rows)}
                    | {"trained_on": job.trained_on if predictor == job.predictor else None}
                    | _cells(study, metric("wa", truth, said), rows, "accuracy")
                    | {"f1": f1["f1"], "f1_low": f1.get("ci_low"), "f1_high": f1.get("ci_high")}
                    | {"majority_accuracy": float((majority["truth"] == majority["predicted"]).mean())}
                    | {"speakers": rows["group"].nunique(), "sources": [file]}
                    | {"note": "; ".join(_about_labels(job.labels_by))}
                )
    return found


@table(
    "Masked frames of held-out speakers",
    "mask stream predictor",
    "n speakers nats ci_low ci_high accuracy",
    "nats = mean over masked frames of -log p(code); accuracy = share with the right code",
    optional=True,
)
def reconstruction(study: Study) -> list[Row]:
    found = []
    for mask in study.design.reconstruction:
        file = layout.RECONSTRUCTION.format(mask=mask)
        for (stream, predictor), rows in _read(study, file).groupby(["stream", "predictor"]):
            frames = int(rows["frames"].sum())
            own = {"mask": mask, "stream": stream, "predictor": predictor, "n": frames, "sources": [file]}
            own |= {"speakers": rows["group"].nunique(), "accuracy": int(rows["correct"].sum()) / frames}
            found.append(own | _cells(study, weighted_mean(rows["nats"], rows["frames"]), rows, "nats"))
    return found


def _published_name(representation: str) -> str:
    kinds = [kind for kind in ("hubert", "wav2vec") if kind in representation.lower()]
    return kinds[0] if kinds and representation.startswith(SPEECH_MODEL) else representation


@table(
    "Probes of representations, on held-out speakers",
    "task corpus probe representation metric",
    "n speakers value ci_low ci_high published published_corpus",
    "ser = mean of 100 |true - counted| / true; wa = accuracy; ua = mean recall; published is cited, not computed",
    optional=True,
)
def probes(study: Study) -> list[Row]:
    """The paper's Table 1 is kept as data in masked_prosody_table_1.csv, and enters only the `published` columns."""
    cited = read_csv(Path(__file__).with_name("masked_prosody_table_1.csv"))
    figures = {(row["probe"], row["representation"]): row for row in cited}
    found = []
    for job in study.design.probes:
        file = layout.PROBE_ANSWERS.format(**vars(job))
        rows = _read(study, file)
        truth, said = rows[["truth", "predicted"]].to_numpy(np.int64).T
        published = figures.get((job.probe, _published_name(job.representation)), {})
        for name in TASKS[job.task]:
            figure = published.get(f"{job.task}_{name}")
            corpus = {"syllables": "TIMIT", "emotion": "RAVDESS"}.get(job.task, "BURNC")
            found.append(
                job.model_dump(exclude={"labels_by", "notes"})
                | {"metric": name, "n": len(rows), "speakers": rows["group"].nunique(), "sources": [file]}
                | _cells(study, metric(name, truth, said), rows, "value")
                | ({"published": float(figure), "published_corpus": corpus} if figure else {})
                | {"note": "; ".join([*_about_labels(job.labels_by), *job.notes])}
            )
    return found
