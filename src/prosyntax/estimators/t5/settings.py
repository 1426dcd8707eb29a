"""The options of `t5`. config/config.yaml explains each."""

from typing import Annotated

from pydantic import Field

from prosyntax.config.base import Count, Number, Positive
from prosyntax.estimators.settings import DecoderSettings


class T5Settings(DecoderSettings):
    decoder = "prosyntax.estimators.t5.estimator:T5"

    learning_rate: Positive
    weight_decay: Annotated[Number, Field(ge=0)]
    batch_size: Count
    epochs: Count
    patience: Count
    as_published: bool

    def trains_encoder(self, reads_text: bool) -> bool:
        return True
