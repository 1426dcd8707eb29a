"""The options of `compact`. config/config.yaml explains each."""

from typing import Annotated, Self

from pydantic import Field

from prosyntax.config.base import Count, Number, Positive
from prosyntax.estimators.settings import DecoderSettings


class CompactSettings(DecoderSettings):
    decoder = "prosyntax.estimators.compact.estimator:Compact"
    nested = True

    width: Annotated[Count, Field(multiple_of=2)]
    layers: Count
    word_width: Count
    text_width: Count
    word_layers: Count
    dropout: Annotated[Number, Field(ge=0, lt=1)]
    learning_rate: Positive
    memory_epochs: Positive
    batch_size: Count
    base_epochs: Count
    epochs: Count
    fine_tune: bool

    def trains_encoder(self, reads_text: bool) -> bool:
        return reads_text and self.fine_tune

    def without_text(self) -> Self:
        return self.model_copy(update={"text_width": self.word_width, "fine_tune": False})
