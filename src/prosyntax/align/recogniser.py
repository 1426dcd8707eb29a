"""What a CTC speech recogniser hears, and when. It places text and checks alignments, and gives no word its times."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from prosyntax.align.passages import long_recordings
from prosyntax.errors import InputError, Unusable
from prosyntax.files.recordings import RATE, Samples, Stretch, with_recordings
from prosyntax.files.schemas import Heard, Utterance
from prosyntax.files.textgrids import Interval

Listener = Callable[[Stretch], list[Interval]]

_WINDOW_S, _OVERLAP_S = 16, 1


class Recogniser:
    """A model such as wav2vec 2.0, decoded greedily. It is loaded when first asked, as a clean corpus may never ask."""

    def __init__(self, folder: Path, threads: int = 1) -> None:
        self.folder, self.threads = folder, threads

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        from transformers import AutoModelForCTC, Wav2Vec2Processor

        from prosyntax.training.hardware import best_device

        torch.set_num_threads(self.threads)
        try:
            processor = Wav2Vec2Processor.from_pretrained(self.folder, local_files_only=True)
            model = AutoModelForCTC.from_pretrained(self.folder, local_files_only=True)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"{self.folder} is no CTC recogniser of wav2vec 2.0's kind: {error}") from error
        return processor, model.to(best_device()).eval()

    def _tokens(self, samples: Samples) -> list[int]:
        """The likeliest for each frame."""
        import torch

        from prosyntax.training.hardware import mixed_precision

        processor, model = self._loaded
        inputs = processor.feature_extractor(samples, sampling_rate=RATE, return_tensors="pt").to(model.device)
        with torch.inference_mode(), mixed_precision(model.device):
            return model(**inputs).logits[0].argmax(-1).tolist()

    def __call__(self, stretch: Stretch) -> list[Interval]:
        """The words of a stretch, which is read a window at a time so that memory stays flat."""
        processor, model = self._loaded
        frame_s = model.config.inputs_to_logits_ratio / RATE
        tokens: list[int] = []
        # The last window takes in a remainder that would be too short to hear.
        count = max(1, math.ceil((stretch.end - stretch.start - _OVERLAP_S) / _WINDOW_S))
        for window in range(count):
            start, lead = stretch.start + window * _WINDOW_S, _OVERLAP_S if window else 0
            found = self._tokens(stretch.between(start - lead, start + _WINDOW_S + _OVERLAP_S).samples())
            tokens += found[round(lead / frame_s) :][: None if window == count - 1 else round(_WINDOW_S / frame_s)]
        return [
            Interval(
                stretch.start + frame_s * int(word["start_offset"]),
                stretch.start + frame_s * int(word["end_offset"]),
                word["word"].lower(),
            )
            for word in processor.tokenizer.decode(tokens, output_word_offsets=True).word_offsets
        ]


def recognise(utterances: Iterable[Utterance], listen: Listener) -> Iterator[Heard]:
    """A row for each recording whose transcript is to be placed in it."""
    members = {own[0]["id"]: own for own in long_recordings(utterances)}
    for utterance, recording in with_recordings(own[0] for own in members.values()):
        row: Heard = {"utterances": [member["id"] for member in members[utterance["id"]]]}
        try:
            words = listen(recording.stretch(utterance))
        except Unusable as error:
            yield row | {"stage": "align", "reason": str(error)}
        else:
            starts, ends = [word.start for word in words], [word.end for word in words]
            yield row | {"words": [word.label for word in words], "starts": starts, "ends": ends}
