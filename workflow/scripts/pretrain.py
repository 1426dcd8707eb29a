"""Pretrain the masked prosody model with one masking strategy."""

from pathlib import Path

from prosyntax.files.schemas import Row
from prosyntax.files.tables import write_table
from prosyntax.mpm.pretraining import Pretraining, Speech
from prosyntax.mpm.reconstruction import reconstruction
from prosyntax.mpm.settings import ModelSettings
from prosyntax.provenance.job import run
from prosyntax.training.hardware import best_device
from prosyntax.training.loop import Checkpoint
from prosyntax.training.weights import save_weights


def main(
    tracks: list[Path],
    settings: ModelSettings,
    mask: str,
    seed: int,
    model: Path,
    scores: Path,
    checkpoint_path: Path,
    job_key: str,
) -> Row:
    speech = Speech.read(tracks, settings.codebook)
    training = Pretraining(speech, settings, mask, seed, best_device())
    curve = training.train(Checkpoint(checkpoint_path.with_suffix(".safetensors"), job_key))
    save_weights(training.network.state_dict(), model)
    write_table(reconstruction(training), scores)
    return {"curve": curve, "hours": speech.hours, **vars(training.size)}


run(main)
