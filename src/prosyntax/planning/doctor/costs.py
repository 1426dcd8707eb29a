"""The CPU time of each job, as a fixed part and a part for each word that it handles.

The figures are from runs on the synthetic corpus, on 1,000 to 47,000 sentences of AMI and on 400 clips of LibriTTS, on
the machine that `speed` compares with. benchmarks/forecast.py checks them.
"""

from typing import NamedTuple

from prosyntax.config.conditions import TEXTS, WORD, Condition
from prosyntax.config.limits import FEWEST_IN_GROUP
from prosyntax.config.training_sizes import SHARES, split_variant
from prosyntax.estimators.compact.settings import CompactSettings
from prosyntax.files.schemas import SPEAKER
from prosyntax.planning.corpus import Corpus
from prosyntax.planning.doctor.pending import PendingJob
from prosyntax.planning.doctor.speed import Slowness
from prosyntax.planning.plan import Plan
from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.registry import MPM


class _Cost(NamedTuple):
    fixed_s: float
    word_us: float
    is_network: bool = False

    def seconds(self, words: float, slowness: Slowness) -> float:
        speed = slowness.network if self.is_network else slowness.python
        return self.fixed_s * slowness.python + self.word_us * words / 1e6 * speed


_LIGHT = _Cost(0.4, 1.5)
_COSTS = {
    "align": _Cost(15, 850),
    "parse": _Cost(5, 250, is_network=True),
    "tracks": _Cost(1, 1650),
    "measure": _Cost(0.4, 60),
    "check": _Cost(0.4, 20),
    "join": _Cost(0.6, 12),
    "export_sentences": _Cost(0.4, 3),
    "exports": _Cost(0.5, 10),
    "encode_text": _Cost(7, 4500, is_network=True),  # t5-small's, times the 4.5 times as many weights of a base model
    "tables": _Cost(1.6, 8),
    "figures": _Cost(3.2, 0),
    "report_page": _Cost(1, 1),
}
_REVERSE, _REVERSE_FIT_S, _WORD_CONTROL = _Cost(2, 70), 0.7, 1.5
"""The control `word` costs so many fits, and any other control one."""
_COMPACT, _SCORING_EPOCHS, _WITH_TEXT = _Cost(1.8, 120, is_network=True), 0.8, 1.7
"""For each epoch, with the default width and layers."""
_DEFAULT_WIDTH_BY_LAYERS, _NOT_VALIDATION = 128 * 2, 0.9
_USUAL_GROUPS = 3
_USUAL_SENTENCE, _LONG_SENTENCE = 12, 18
"""Words, in conversation and in read books."""
_UNTIMED = {"recognise", "train_aligner", "pretrain", "mpm_words", "represent", "probe", "predict_events"}

BY_STAND_INS = {"align": "aligning", "parse": "parsing"}
"""These were timed with models that are smaller than the pretrained ones."""


def sampled_words(corpus: Corpus) -> int:
    """A download, or a transcript of many sentences, is sampled only after it is listed."""
    words, most = 0 if corpus.is_imported else sum(corpus.index.words), corpus.settings.max_sentences
    return min(words, most * _LONG_SENTENCE) if most else words


def _columns(corpus: Corpus, feature: str) -> int:
    if feature == MPM:
        return corpus.config.mpm.dimensions
    return len(FAMILIES[feature].columns) if feature in FAMILIES else 1


def _reverse(corpus: Corpus, condition: str, by: str | None) -> _Cost:
    fits = 1 + sum(_WORD_CONTROL if name == WORD else 1 for name in corpus.controls(condition, by))
    fits *= sum(_columns(corpus, feature) for feature in condition.split("+"))
    groups = _USUAL_GROUPS if by else 1
    if by == SPEAKER:
        groups = min(corpus.index.speakers, sampled_words(corpus) // (_USUAL_SENTENCE * FEWEST_IN_GROUP))
    return _Cost(_REVERSE.fixed_s + _REVERSE_FIT_S * fits * groups, _REVERSE.word_us * fits)


def _training(corpus: Corpus, job: PendingJob) -> _Cost | None:
    decoder, is_base = corpus.decoder(job.wildcards["estimator"]), "context" in job.wildcards
    reads_text = Condition.parse(job.wildcards["context" if is_base else "condition"]).context in TEXTS
    if not isinstance(decoder, CompactSettings) or decoder.trains_encoder(reads_text):
        return None
    epochs = decoder.base_epochs if is_base else decoder.epochs + _SCORING_EPOCHS
    size = decoder.width * decoder.layers / _DEFAULT_WIDTH_BY_LAYERS * (_WITH_TEXT if reads_text else 1)
    share = (1 - 1 / corpus.settings.folds) * _NOT_VALIDATION
    return _COMPACT._replace(word_us=_COMPACT.word_us * epochs * size * share)


def cpu_seconds(job: PendingJob, plan: Plan, slowness: Slowness) -> float | None:
    """None for a job that has not been timed, or that waits for the network."""
    if job.rule in _UNTIMED or job.rule.startswith("download_"):
        return None
    cost: _Cost | None = _COSTS.get(job.rule, _LIGHT)
    words: float = sum(map(sampled_words, plan.running))
    if "corpus" in job.wildcards:
        corpus = plan[job.wildcards["corpus"]]
        words = sampled_words(corpus) * SHARES.get(split_variant(job.wildcards.get("estimator", ""))[1], 1)
        if "shard" in job.wildcards:
            words *= corpus.index.words[int(job.wildcards["shard"])] / max(1, sum(corpus.index.words))
        elif job.rule in ("reverse", "reverse_by_group"):
            cost = _reverse(corpus, job.wildcards["condition"], job.wildcards.get("by"))
        elif "fold" in job.wildcards:
            cost = _training(corpus, job)
    return cost.seconds(words, slowness) if cost else None
