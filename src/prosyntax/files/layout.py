"""Where everything lies under the working directory. Braces are Snakemake's wildcards."""

from pathlib import Path

FORMAT_VERSION = 3
"""Of all that is stored. A release refuses a later version than it knows."""

RESULTS, RESOURCES = "results", "resources"
API_CONFIG = "input/config.json"
CORPORA = "results/corpora"
_CORPUS = f"{CORPORA}/{{corpus}}"
_SHARD = f"{_CORPUS}/shards/{{shard}}"
_MODEL = "{corpus}/{estimator}/{structure}"
_RUN = "fold{fold}.repeat{repeat}"

CACHE = "results/.cache"
HASH_CACHE = "results/.cache/hashes/{key}.json"
CODE_CACHE = "results/.cache/code/{key}.json"
LISTING = "results/.cache/listings/{corpus}/{key}"
LISTING_INDEX = "index.json"
PLAN = "results/.cache/plans/{key}.json"
JOB_METADATA = "results/provenance/snakemake"
OUTDATED = "results/outdated"
CHECKPOINTS = "results/.cache/checkpoints"

DOWNLOAD_LISTING = f"{_CORPUS}/listing"
MANIFEST = f"{_CORPUS}/manifests/{{shard}}.parquet"
SHARD_SENTENCES = f"{_SHARD}/sentences.parquet"
SHARD_HEARD = f"{_SHARD}/heard.parquet"
SHARD_PASSAGES = f"{_SHARD}/passages.parquet"
SHARD_VERDICTS = f"{_SHARD}/verdicts.parquet"
SHARD_TIMINGS = f"{_SHARD}/timings.parquet"
SHARD_TREES = f"{_SHARD}/trees.parquet"
SHARD_JOINED = f"{_SHARD}/joined.parquet"
SHARD_TRACKS = f"{_SHARD}/tracks.parquet"
SHARD_MEASURES = f"{_SHARD}/measures/{{family}}.parquet"
TRAINED_ACOUSTIC_MODEL = f"{_CORPUS}/acoustic_model.zip"

KEPT = f"{_CORPUS}/kept.parquet"
FOLDS = f"{_CORPUS}/folds.parquet"
EXCLUDED = f"{_CORPUS}/excluded.csv"
ALIGNMENTS = f"{_CORPUS}/alignments"
FITS = f"{_CORPUS}/fits.csv"
ACCOUNT = f"{_CORPUS}/account.json"
COVARIATES = f"{_CORPUS}/covariates.parquet"
SENTENCES = f"{_CORPUS}/sentences.parquet"
WORDS = f"{_CORPUS}/words.parquet"
STRUCTURE = f"{_CORPUS}/structures/{{structure}}.parquet"
FEATURE = f"{_CORPUS}/features/{{feature}}.parquet"
CONTEXT = f"{_CORPUS}/contexts/{{context}}.parquet"
TEXT_STATES = f"{_CORPUS}/contexts/{{context}}.npy"
TRUTH = f"{_CORPUS}/truth.parquet"

LABELS = f"{_CORPUS}/labels.parquet"
POSTERIORS = f"{_CORPUS}/events/{{predictor}}.parquet"
TEXTGRIDS = f"{_CORPUS}/textgrids"
OUTCOMES = "results/events/{corpus}/{predictor}.parquet"

MPM_MODEL = "results/mpm/{mask}.safetensors"
RECONSTRUCTION = "results/mpm/{mask}.reconstruction.parquet"
MPM_WORDS = f"{_CORPUS}/mpm.parquet"
REPRESENTATION = f"{_CORPUS}/representations/{{representation}}.npy"
PROBE_ANSWERS = "results/probes/{corpus}/{task}/{probe}/{representation}.parquet"

BASE_MODEL = f"results/training/{_MODEL}/{{context}}.base/{_RUN}.safetensors"
FOLD_SCORES = f"results/training/{_MODEL}/{{condition}}/{_RUN}.parquet"
SURPRISAL = f"results/surprisal/{_MODEL}/{{condition}}.parquet"
POINTWISE = f"results/pointwise/{_MODEL}/{{condition}}.parquet"
GROUPED = f"results/groups/{_MODEL}/{{condition}}/{{by}}.parquet"
TRIALS = "results/calibration/{corpus}/{size}.csv"

STUDY = "results/study.json"
TABLE = "results/tables/{table}.csv"
TABLE_SOURCES = "results/provenance/cells.json"
PAPER_TABLE = "results/tables/paper/{table}.{suffix}"
FIGURE = "results/figures/{figure}.{suffix}"
SUMMARY = "results/summary.txt"
REPORT = "results/report.html"
EXAMPLES = "results/examples/{corpus}.json"
METHODS = "results/methods.{suffix}"
EXPORT = "results/exports/{corpus}/{unit}.csv.gz"
CRATE = "results/supplement.crate.zip"
CALIBRATION = "results/calibration.csv"
CALIBRATION_SUMMARY = "results/calibration.txt"
PROVENANCE = "results/provenance/jobs"

ARCHIVE = "resources/{format}/{subset}"
MFA_MODEL = "resources/mfa/{version}/{kind}/{model}.{suffix}"
STANZA_MODELS = "resources/stanza/{language}/{syntax}/{package}"
TEXT_ENCODER = "resources/text_encoders/{model}"
SPEECH_MODEL = "resources/speech_models/{model}"


def within(root: Path, file: str) -> Path:
    """Where a file under results/ lies in a results folder that may have been moved or renamed."""
    return root / Path(file).relative_to(RESULTS)


def record_of(output: str) -> str:
    """The provenance record of the job that wrote a file under results/ or resources/."""
    return f"{PROVENANCE}/{output.removeprefix(RESULTS + '/')}.json"


def may_have_record(file: str) -> bool:
    """Whether a file is where jobs write, and so may be no user's own."""
    return file.startswith((f"{RESULTS}/", f"{RESOURCES}/"))


def corpus_of(file: Path) -> str:
    """The corpus of a file under results/corpora."""
    return file.relative_to(CORPORA).parts[0]
