"""Each utterance as a sequence of vectors, stored once for all tasks, probes and folds."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from prosyntax.errors import InputError
from prosyntax.files.ragged import batched
from prosyntax.files.recordings import RATE, Samples, with_recordings
from prosyntax.files.schemas import Tracks, Utterance
from prosyntax.files.tables import array_rows, read_rows
from prosyntax.mpm.codes import contours
from prosyntax.mpm.encoder import Encoder
from prosyntax.mpm.probing.settings import SPEECH_MODEL
from prosyntax.mpm.probing.store import places
from prosyntax.mpm.probing.tasks import Material
from prosyntax.prosody.scalogram import scalogram
from prosyntax.prosody.tracks.spectrum import FREQUENCIES, HOP, decibels, power_spectrum
from prosyntax.training.hardware import best_device, mixed_precision

Vectors = NDArray[np.floating]
_CWT_FRAMES = 2.0 ** np.arange(1, 9)
_MEL_BANDS = 80
_SPEECH_MODEL_S, _UTTERANCES_AT_ONCE = 30, 200


def _cwt(row: Tracks) -> Vectors:
    """Eight octaves of each stream, from 20 ms to 2.6 s."""
    return np.vstack([scalogram(stream, _CWT_FRAMES) for stream in contours(row["f0"], row["energy"]).T]).T


def _mel() -> Callable[[Samples], Vectors]:
    from transformers.audio_utils import mel_filter_bank

    filters = mel_filter_bank(len(FREQUENCIES), _MEL_BANDS, 0, RATE / 2, RATE, mel_scale="slaney").astype(np.float32)
    return lambda samples: decibels(power_spectrum(samples) @ filters)


def _speech_model(folder: Path) -> Callable[[Samples], Vectors]:
    """Its middle layer, as for the masked prosody model."""
    from transformers import AutoConfig, AutoFeatureExtractor, AutoModel

    if (kind := AutoConfig.from_pretrained(folder, local_files_only=True).model_type) not in ("wav2vec2", "hubert"):
        raise InputError(f"{folder} is a model of the kind {kind}, and not wav2vec 2.0 or HuBERT.")
    prepare, device = AutoFeatureExtractor.from_pretrained(folder, local_files_only=True), best_device()
    model = AutoModel.from_pretrained(folder, local_files_only=True, dtype=torch.float32).to(device).eval()
    del model.encoder.layers[len(model.encoder.layers) // 2 :]

    @torch.no_grad()
    def encode(samples: Samples) -> Vectors:
        values = prepare(samples, sampling_rate=RATE, return_tensors="pt").input_values.to(device)
        # Each vector hears 400 samples, so this padding gives one for every 320.
        values = torch.nn.functional.pad(values, (40, 40 + -len(samples) % (2 * HOP)))
        size = _SPEECH_MODEL_S * RATE
        with mixed_precision(device):
            parts = [model(values[:, at : at + size + 80]).last_hidden_state[0] for at in range(0, len(samples), size)]
        return torch.cat(parts).float().cpu().numpy()

    return encode


def _vectors(name: str, files: Material, model: Path | None, encoder: Encoder | None) -> Iterator[tuple[str, Vectors]]:
    if name == "mel" or name.startswith(SPEECH_MODEL):
        encode = _speech_model(model) if model else _mel()
        wanted = places(files.tracks, name)
        rows = (row for row in read_rows(Utterance, *files.manifests) if row["id"] in wanted)
        yield from ((row["id"], encode(audio.stretch(row).samples())) for row, audio in with_recordings(rows))
        return
    for path in files.tracks:
        every = array_rows(Tracks, path, columns=["utterance", "f0", "energy", "reason"])
        heard = [row for row in every if not row["reason"]]
        for chosen in batched(heard, _UTTERANCES_AT_ONCE):
            tracks = [(row["f0"], row["energy"]) for row in chosen]
            found = (
                encoder(tracks) if encoder else map(_cwt, chosen) if name == "cwt" else (contours(*t) for t in tracks)
            )
            yield from zip((row["utterance"] for row in chosen), found, strict=True)


def store_representation(name: str, files: Material, model: Path | None, encoder: Encoder | None, path: Path) -> None:
    """A float16 array in the order of `store.places`, from a speech `model`, our own `encoder`, or neither."""
    rows, stored = places(files.tracks, name), None
    for utterance, vectors in _vectors(name, files, model, encoder):
        if stored is None:
            shape = max(place.stop for place in rows.values()), vectors.shape[1]
            stored = np.lib.format.open_memmap(path, "w+", np.float16, shape)
        own = stored[rows[utterance]]
        own[:] = vectors[np.arange(len(own)).clip(max=len(vectors) - 1)]
    if stored is None:
        raise InputError("No utterance has audio that can be read.")
    stored.flush()
