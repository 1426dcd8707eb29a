"""The tables of prosodic events, of the masked prosody model and of its probes."""

from pathlib import Path

import numpy as np
import pandas as pd

from prosyntax.analysis.metrics import Metric, metric, scored, weighted_mean
from prosyntax.analysis.study import Study
from prosyntax.files import layout
from prosyntax.files.schemas import DETECTED, YES, Row
from prosyntax.files.spreadsheets import read_csv
from prosyntax.files.tables import read_table
from prosyntax.mpm.probing.names import SPEECH_MODEL, TASKS


def _cells(study: Study, score: Metric, rows: pd.DataFrame, name: str) -> Row:
    return scored(score, rows["group"].to_numpy(), study.settings["bootstrap"], study.settings["seed"], name)


def _read(study: Study, file: str) -> pd.DataFrame:
    return read_table(study.locate(file)).to_pandas()


def _about_labels(labels_by: str | None) -> list[str]:
    return [f"the labels were made by {labels_by}"] if labels_by else []


def events(study: Study) -> list[Row]:
    table = []
    for job in study.settings["events"]:
        file = layout.OUTCOMES.format(**job)
        for event, outcomes in _read(study, file).groupby("event", sort=False):
            majority = outcomes[outcomes["predictor"] == "majority"]
            for predictor, rows in outcomes[outcomes["predictor"] != "majority"].groupby("predictor", sort=False):
                pair = rows[["truth", "predicted"]].to_numpy()
                truth, said = (pair == YES if event in DETECTED else pd.factorize(pair.ravel())[0].reshape(-1, 2)).T
                f1 = _cells(study, metric("f1" if event in DETECTED else "macro_f1", truth, said), rows, "f1")
                table.append(
                    {"corpus": job["corpus"], "event": event, "predictor": predictor, "n": len(rows)}
                    | {"trained_on": job["trained_on"] if predictor == job["predictor"] else None}
                    | _cells(study, metric("wa", truth, said), rows, "accuracy")
                    | {"f1": f1["f1"], "f1_low": f1.get("ci_low"), "f1_high": f1.get("ci_high")}
                    | {"majority_accuracy": float((majority["truth"] == majority["predicted"]).mean())}
                    | {"speakers": rows["group"].nunique(), "sources": [file]}
                    | {"note": "; ".join(_about_labels(job["labels_by"]))}
                )
    return table


def reconstruction(study: Study) -> list[Row]:
    table = []
    for mask in study.settings["reconstruction"]:
        file = layout.RECONSTRUCTION.format(mask=mask)
        for (stream, predictor), rows in _read(study, file).groupby(["stream", "predictor"]):
            frames = int(rows["frames"].sum())
            own = {"mask": mask, "stream": stream, "predictor": predictor, "n": frames, "sources": [file]}
            own |= {"speakers": rows["group"].nunique(), "accuracy": int(rows["correct"].sum()) / frames}
            table.append(own | _cells(study, weighted_mean(rows["nats"], rows["frames"]), rows, "nats"))
    return table


def _published_name(representation: str) -> str:
    kinds = [kind for kind in ("hubert", "wav2vec") if kind in representation.lower()]
    return kinds[0] if kinds and representation.startswith(SPEECH_MODEL) else representation


def probes(study: Study) -> list[Row]:
    """The paper's Table 1 is kept as data in masked_prosody_table_1.csv, and enters only the `published` columns."""
    cited = read_csv(Path(__file__).with_name("masked_prosody_table_1.csv"))
    figures = {(row["probe"], row["representation"]): row for row in cited}
    table = []
    for job in study.settings["probes"]:
        file = layout.PROBE_ANSWERS.format(**job)
        rows = _read(study, file)
        truth, said = rows[["truth", "predicted"]].to_numpy(np.int64).T
        published = figures.get((job["probe"], _published_name(job["representation"])), {})
        for name in TASKS[job["task"]]:
            figure = published.get(f"{job['task']}_{name}")
            corpus = {"syllables": "TIMIT", "emotion": "RAVDESS"}.get(job["task"], "BURNC")
            table.append(
                {key: job[key] for key in ("task", "corpus", "probe", "representation")}
                | {"metric": name, "n": len(rows), "speakers": rows["group"].nunique(), "sources": [file]}
                | _cells(study, metric(name, truth, said), rows, "value")
                | ({"published": float(figure), "published_corpus": corpus} if figure else {})
                | {"note": "; ".join([*_about_labels(job["labels_by"]), *job["notes"]])}
            )
    return table
