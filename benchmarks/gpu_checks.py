"""Small pieces of work that go down each path which a job can take on a GPU. Data and models are synthetic.

Each runs on the best device of its process, as a job does, and gives numbers that another device should give too.
"""

import contextlib
import io
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch
from generated import in_order, problem_of, sentence_table
from stand_in import TINY_SIZE, write_random_speech_model, write_random_t5

from prosyntax.config.files import default_config
from prosyntax.corpora.grammars import WORDS
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.estimators.compact.estimator import Compact
from prosyntax.estimators.fold import Run
from prosyntax.estimators.problem import Problem
from prosyntax.estimators.reverse.estimator import Control, estimate
from prosyntax.estimators.t5.estimator import T5
from prosyntax.estimators.text_encoder import store_states
from prosyntax.files.ragged import Floats, flat
from prosyntax.mpm.codes import contours, quantise
from prosyntax.mpm.encoder import Encoder
from prosyntax.mpm.pretraining import Pretraining, Speech
from prosyntax.mpm.probing.probes import Prober
from prosyntax.mpm.probing.settings import ProbeSchedule
from prosyntax.mpm.settings import ModelSettings
from prosyntax.training.hardware import best_device

DEFAULTS = default_config()
SENTENCES, HELD_OUT = 700, 100
MPM = ModelSettings(size="small", steps=10, codebook=128)


def write_stand_ins(folder: Path) -> None:
    """Without dropout, which each device would draw in its own way."""
    write_random_t5(folder / "t5", TINY_SIZE | {"dropout_rate": 0}, WORDS)
    write_random_speech_model(folder / "speech")


@cache
def _sentences() -> pa.Table:
    return sentence_table(Synthetic(sentences=SENTENCES, effect=2).read())


def _problem(condition: str, encoder: Path | None = None) -> Problem:
    return problem_of(_sentences(), in_order(SENTENCES, HELD_OUT, HELD_OUT), condition, encoder)


def _reverse(_: Path) -> Floats:
    problem, groups = _problem("duration"), np.arange(SENTENCES) % 30
    splits = [(np.flatnonzero(groups % 3 != fold), np.flatnonzero(groups % 3 == fold)) for fold in range(3)]
    word = Control([np.searchsorted(WORDS, flat(_sentences()["words"]).astype(str))])
    found = estimate(problem.targets, problem.prosody[0].values[:, None], {"word": word}, splits, groups, seed=0)
    return np.concatenate([information.nats for information in found.values()])


def _encoded(folder: Path) -> Floats:
    store_states(_sentences()["words"], folder / "t5", folder / "states.npy")
    return np.load(folder / "states.npy").astype(np.float64)


def _compact(condition: str, text: str | None, folder: Path) -> Floats:
    """With dropout, which is the same on every device."""
    problem = _problem(condition, folder / "t5" if text == "tuned" else None)
    if text == "frozen":
        _encoded(folder)
        problem = replace(problem, text=replace(problem.text, states=folder / "states.npy"))
    run = Run(Compact, DEFAULTS["compact"] | {"base_epochs": 1, "epochs": 2})
    scores, facts = run.train_and_score([problem], run.train_base([replace(problem, prosody=())]))
    if best_device().type == "cuda" and text != "tuned" and not facts["recorded_steps"]:
        raise RuntimeError("it trained with plain steps")
    return scores["nats"].to_numpy()


def _untrained_scores(decoder: type, folder: Path) -> Floats:
    """Scores are in float32 on every device. Layers that start at zero are given weights."""
    problem = _problem("text+duration", folder / "t5" if decoder is T5 else None)
    estimator = Run(decoder, DEFAULTS[decoder.__name__.lower()]).build(problem)
    for weight in estimator.network.parameters():
        weight.data += 0.05 * torch.randn(weight.shape).to(weight.device)
    return estimator.score(problem.split.test).nats


def _t5(as_published: bool, folder: Path) -> Floats:
    problem = _problem("text+duration", folder / "t5")
    problem = replace(problem, split=replace(problem.split, training=problem.split.training[:64]))
    run = Run(T5, DEFAULTS["t5"] | {"epochs": 1, "batch_size": 8, "learning_rate": 0.003, "as_published": as_published})
    return run.train_and_score([problem], {})[0]["nats"].to_numpy()


def _tracks() -> list[tuple[Floats, Floats]]:
    generator = np.random.default_rng(0)
    walks = (generator.normal(size=(2, n)).cumsum(1) for n in generator.integers(100, 500, 40))
    return [(200 + pitch, np.exp(energy / 20)) for pitch, energy in walks]


def _pretraining(_: Path) -> Floats:
    speech = Speech([quantise(contours(*own), MPM.codebook) for own in _tracks()], np.arange(40) % 10)
    return np.diff(Pretraining(speech, MPM, "random", 0, best_device()).train())


def _extraction(_: Path) -> Floats:
    return np.concatenate(Encoder(MPM, 0, None)(_tracks()))


def _probe(width: int | None, _: Path) -> Floats:
    generator = np.random.default_rng(0)
    units = [generator.normal(size=(n, 4)).astype(np.float32) for n in generator.integers(5, 20, 200)]
    prober = Prober(width, 2, False, ProbeSchedule(folds=2, steps=30, batch_size=16, learning_rate=0.005, warm_up=3))
    prober.train(units, [(own[:, 0] > 0).astype(np.int64) for own in units], seed=0)
    return 2.0 * np.concatenate(list(prober.answers(units))) - 1


def _sound() -> np.ndarray:
    return np.random.default_rng(0).normal(size=48_000).astype(np.float32)


def _speech_model(folder: Path) -> Floats:
    from prosyntax.mpm.probing.representations import _speech_model

    return _speech_model(folder / "speech")(_sound())


def _recogniser(folder: Path) -> Floats:
    from prosyntax.align.recogniser import Recogniser

    tokens = Recogniser(folder / "speech")._tokens(_sound())
    return np.equal.outer(tokens, np.arange(32)).astype(np.float64)


@dataclass(frozen=True)
class Check:
    """`tolerance` bounds the mean difference between two devices, as a share of the numbers' mean size.

    That size counts as at least `least_size`, since surprisals near zero differ by large shares.
    """

    work: Callable[[Path], Floats]
    tolerance: float
    least_size: float = 0


_FLOAT32, _BFLOAT16, _TRAINED, _CLASSES = 0.002, 0.03, 0.07, 0.2
"""Each is at least twice what bfloat16 makes on a CPU."""
_TREE_NATS = 5
CHECKS = {
    "reverse": Check(_reverse, _TRAINED),
    "compact: scores": Check(partial(_untrained_scores, Compact), _FLOAT32),
    "compact: none": Check(partial(_compact, "none", None), _TRAINED, _TREE_NATS),
    "compact: duration": Check(partial(_compact, "duration", None), _TRAINED, _TREE_NATS),
    "compact: embedded text": Check(partial(_compact, "text+duration", None), _TRAINED, _TREE_NATS),
    "compact: frozen encoder": Check(partial(_compact, "text+duration", "frozen"), _TRAINED, _TREE_NATS),
    "compact: tuned encoder": Check(partial(_compact, "text", "tuned"), _TRAINED, _TREE_NATS),
    "encoding text": Check(_encoded, _BFLOAT16),
    "t5: scores": Check(partial(_untrained_scores, T5), _FLOAT32),
    "t5": Check(partial(_t5, False), _TRAINED),
    "t5 as published": Check(partial(_t5, True), _TRAINED),
    "mpm: pretraining": Check(_pretraining, _TRAINED),
    "mpm: extraction": Check(_extraction, _BFLOAT16),
    "linear probe": Check(partial(_probe, None), _CLASSES),
    "Conformer probe": Check(partial(_probe, 32), _CLASSES),
    "wav2vec 2.0's states": Check(_speech_model, _BFLOAT16),
    "recogniser": Check(_recogniser, _CLASSES),
}


def outcomes(folder: Path) -> dict[str, Floats | Exception]:
    """Each check's numbers, or what stopped it. One failure does not hide the rest."""
    found: dict[str, Floats | Exception] = {}
    for name, check in CHECKS.items():
        try:
            with contextlib.redirect_stdout(log := io.StringIO()):
                found[name] = check.work(folder)
        except ModuleNotFoundError as error:
            found[name] = error
        except Exception as error:
            found[name] = RuntimeError(f"{error!r}\n{log.getvalue()}")
    return found
