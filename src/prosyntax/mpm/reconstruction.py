"""How well masked frames of held-out speakers are filled in, by the model and by two baselines."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import torch

from prosyntax.files.ragged import Floats, Ints
from prosyntax.files.schemas import RECONSTRUCTION, Row
from prosyntax.mpm.pretraining import Batch, Pretraining
from prosyntax.mpm.settings import STREAMS

_DISTANCES = (2, 3, 5, 9, 17, 33)
_COUNTED_BATCHES, _PRIOR_COUNT = 400, 50


def _nearest(batch: Batch) -> tuple[Ints, Ints, Ints]:
    """For each masked frame: its codes, those of the nearest visible frame, and a class of their distance."""
    codes, visible = batch.codes.numpy().astype(np.int64), batch.real.numpy() & ~batch.masked
    frame, far = np.arange(visible.shape[1]), 3 * visible.shape[1]
    before = np.maximum.accumulate(np.where(visible, frame, -far), axis=1)
    after = np.minimum.accumulate(np.where(visible, frame, far)[:, ::-1], axis=1)[:, ::-1]
    nearest = np.where(frame - before <= after - frame, before, after)
    copied = np.take_along_axis(codes, nearest[..., None], axis=1)
    return codes[batch.masked], copied[batch.masked], np.digitize(np.abs(nearest - frame)[batch.masked], _DISTANCES)


def _counted(run: Pretraining, training: Ints) -> tuple[Floats, Floats]:
    """p(code) and p(code | the nearest visible code, its distance) for each stream, on the training speakers."""
    generator, codebook = np.random.default_rng(run.seed), run.network.codebook
    counts = np.zeros((len(STREAMS), len(_DISTANCES) + 1, codebook, codebook))
    for _ in range(_COUNTED_BATCHES):
        truth, copied, distance = _nearest(run.batch(generator.choice(training, 16), generator))
        np.add.at(counts, (np.arange(len(STREAMS)), distance[:, None], copied, truth), 1)
    unigram = counts.sum(axis=(1, 2)) + 1
    unigram /= unigram.sum(axis=1, keepdims=True)
    counts += _PRIOR_COUNT * unigram[:, None, None]
    return unigram, counts / counts.sum(axis=3, keepdims=True)


@torch.no_grad()
def _rows(run: Pretraining) -> Iterator[Row]:
    split, streams = run.speech.split(), np.arange(len(STREAMS))
    unigram, given_nearest = _counted(run, split.training)
    for utterances, batch in run.held_out(split.test):
        truth, copied, distance = _nearest(batch)
        model = torch.cat([logits.softmax(dim=2) for logits, _ in run.predictions(batch)]).cpu().numpy()
        answers = {
            "model": (np.take_along_axis(model, truth[..., None], axis=2)[..., 0], model.argmax(axis=2)),
            "copy the nearest frame": (given_nearest[streams, distance[:, None], copied, truth], copied),
            "unigram": (unigram[streams, truth], unigram.argmax(axis=1)),
        }
        row = np.nonzero(batch.masked)[0]
        for predictor, (chance, answer) in answers.items():
            for at, utterance in enumerate(utterances):
                nats, correct = -np.log(chance[row == at]).sum(axis=0), (answer == truth)[row == at].sum(axis=0)
                own = {"group": run.speech.speakers[utterance], "predictor": predictor, "frames": (row == at).sum()}
                yield from (own | {"stream": STREAMS[s], "nats": nats[s], "correct": correct[s]} for s in streams)


def reconstruction(run: Pretraining) -> pa.Table:
    """Copying answers with the nearest code itself. Its nats come from counts of what lay that far from that code."""
    return pa.Table.from_pylist(list(_rows(run)), RECONSTRUCTION)
