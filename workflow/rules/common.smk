# The plan of the run, and the input and parameter functions that the rules share.

import re
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path

from snakemake.io import sourcecache_entry
from snakemake.settings.types import DeploymentMethod

from prosyntax.align.settings import Beams
from prosyntax.analysis.registry import tables_of
from prosyntax.config.conditions import CONTEXTS, PUNCTUATION, TEXTS, WORD, Condition
from prosyntax.config.training_sizes import MATCHED, SHARES, split_variant
from prosyntax.corpora.registry import FORMATS
from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.schemas import FROM_SPEECH, FROM_TEXT
from prosyntax.mpm.probing.settings import EVENT_OF, ProbeSchedule, is_own_network
from prosyntax.mpm.settings import ModelSettings
from prosyntax.planning import results_folder
from prosyntax.planning.command import COMMAND, script_params
from prosyntax.planning.doctor.trackers import EXTRA_TRACKERS
from prosyntax.planning.listing import own_sha256
from prosyntax.planning.loading import hand_over, load_plan
from prosyntax.planning.plan import result_files
from prosyntax.planning.resources import Requests
from prosyntax.prosody.events.settings import Ensemble
from prosyntax.prosody.families import EVENT_CUES, FAMILIES
from prosyntax.prosody.registry import MPM
from prosyntax.provenance.gpus import SLOTS_PER_GPU
from prosyntax.provenance.versions import mfa_version, package_version
from prosyntax.report.paper_tables import PAPER_TABLES
from prosyntax.syntax.structures import STRUCTURES


@contextmanager
def without_traceback():
    try:
        yield
    except InputError as error:
        raise SystemExit(f"\nprosyntax: {error}\n") from None


def any_of(names):
    """A wildcard constraint that admits just these names, or nothing if there are none."""
    return "|".join(map(re.escape, names)) or "(?!)"


with without_traceback():
    cores = workflow.resource_settings.cores
    plan = load_plan(config, workflow.config_settings.configfiles, workflow.is_main_process, cores)
    requests = Requests(workflow, plan.config.gpus_per_job, plan.cores)
    results_folder.keep_job_metadata()

settings = plan.config
scaled, packed = requests.scaled, requests.packed
IN_CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
TABLE_FILES = expand(layout.TABLE, table=list(tables_of(plan.design)))
PAPER_FORMS = ["csv", "md", "tex"]
PAPER_TABLE_FILES = expand(layout.PAPER_TABLE, table=list(PAPER_TABLES) if plan.running else [], suffix=PAPER_FORMS)


wildcard_constraints:
    **dict.fromkeys(["structure", "feature", "family", "mask", "task", "probe", "by"], r"\w+"),
    **dict.fromkeys(["shard", "fold", "repeat", "size"], r"\d+"),
    corpus=any_of(plan.corpora),
    context=any_of(CONTEXTS),
    predictor=any_of([FROM_SPEECH, FROM_TEXT]),
    estimator=r"[\w@]+",
    condition=r"[\w+]+",
    representation=r"[\w.-]+",


def job(script, **params):
    """The params with which a rule runs workflow/scripts/<script>.py."""
    return script_params(script, params, IN_CONDA, workflow.remote_exec)


def download(script, **params):
    """As `job`, but new code does not repeat it."""
    return {name: value for name, value in job(script, **params).items() if name != "code"}


def setting(key):
    """The value that a key of the configuration has for the job's corpus."""
    return lambda w: attrgetter(key)(plan[w.corpus].settings)


def planned(name):
    """An attribute of the job's corpus, such as `language.speech`."""
    return lambda w: attrgetter(name)(plan[w.corpus])


def mfa(w):
    return None if IN_CONDA else mfa_version()


def beams(w):
    return plan[w.corpus].settings.align.part(Beams)


def if_cut(files):
    return branch(lambda w: plan[w.corpus].is_cut, then=files)


shard_threads = requests.threads(4, jobs=lambda w: len(plan[w.corpus].index.shards))


def corpora_where(holds):
    return any_of(name for name, corpus in plan.corpora.items() if holds(corpus))


def words(w):
    """The size of the job's shard, of its corpus, or else of all corpora."""
    if not w.get("corpus"):
        return sum(sum(corpus.index.words) for corpus in plan.trained)
    counts = plan[w.corpus].index.words
    return counts[int(w.shard)] if w.get("shard") else sum(counts)


# Snakemake goes by a file's time: a touched model would rerun everything, and one edited transcript every stage of its
# shard. So users' files and the listings are `ancient`, and count by the hashes in a rule's `content`. No job's output
# may be: while that job is pending, Snakemake would not look at the parameters of those after it.
def by_content(path):
    return ancient(path) if path in plan.own_files else path or []


def given(key):
    """The file that a setting names, or the one that a job makes for it."""
    return lambda w: by_content(plan[w.corpus].files.get(key))


def manifests(w):
    """The utterances of the job's shard, or else of every shard.

    A listing's path changes with any edit to the corpus, so Snakemake is told that it is a copy of the manifest.
    """
    corpus = plan[w.corpus]
    files = corpus.shard_files(layout.MANIFEST)
    if not corpus.format.archives:
        files = [ancient(sourcecache_entry(corpus.listed(shard), file)) for shard, file in enumerate(files)]
    return files[int(w.shard)] if w.get("shard") else files


def content(*keys):
    """The hashes of `given` files, and of parts of the `manifests`, such as their `text` or `audio`."""

    def hashes(w):
        corpus = plan[w.corpus]
        found = plan.content_of(map(corpus.files.get, keys))
        for shard, parts in enumerate([] if corpus.is_imported else corpus.index.shards):
            if w.get("shard") in (None, str(shard)):
                found |= {corpus.listed(shard): parts[key] for key in keys if key in parts}
        return found

    return hashes


def all_shards(pattern):
    return lambda w: plan[w.corpus].shard_files(pattern)


def archives(w):
    return expand(layout.ARCHIVE, format=plan[w.corpus].format.name, subset=list(plan[w.corpus].format.archives))


def archive_address(w):
    archive = next(corpus.format.archives[w.subset] for corpus in plan.used if w.subset in corpus.format.archives)
    return {"url": f"{getattr(settings.downloads, archive.site)}/{archive.file}", "member": archive.member}


def feature_source(w):
    corpus = plan[w.corpus]
    source = corpus.feature(w.feature).source
    if source in FAMILIES:
        return corpus.shard_files(layout.SHARD_MEASURES, family=source)
    return [corpus.file(layout.MPM_WORDS if source == MPM else layout.POSTERIORS, predictor=source)] if source else []


def tracker_environment(w):
    is_extra = plan[w.corpus].settings.tracks.pitch_tracker in EXTRA_TRACKERS
    return "../envs/trackers.yaml" if is_extra else "../envs/prosyntax.yaml"


def teacher(w):
    return plan.teacher(plan[w.corpus])


def cues(w, corpus):
    families = EVENT_CUES if w.predictor == FROM_SPEECH else ()
    return [file for family in families for file in corpus.shard_files(layout.SHARD_MEASURES, family=family)]


def ensemble(w):
    """Text has one kind of cue, so there is nothing to fuse or to correct by."""
    return plan[w.corpus].settings.events.part(Ensemble) if w.predictor == FROM_SPEECH else Ensemble()


def checking_minutes(w):
    return (20, 1000) if plan[w.corpus].settings.align.listen_to == "all" else (20, 200)


def parsing_minutes(w):
    """Stanza's other packages read with a transformer."""
    return (20, 300) if plan[w.corpus].settings.parse.package == "default" else (20, 3000)


def pretraining_minutes(per_step):
    """`per_step` has the minutes for each size of the model."""
    return 15 + settings.mpm.shape.steps * per_step[settings.mpm.size], 5


def representing_minutes(w):
    is_large = settings.mpm.size == "paper" if is_own_network(w.representation) else plan.model_of(w.representation)
    return (30, 600) if is_large else (30, 60)


def is_emotion(w):
    return w.task == "emotion"
