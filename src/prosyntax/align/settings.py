"""The aligner's options. config/config.yaml explains each."""

from typing import Literal, Self

from pydantic import model_validator

from prosyntax.config.base import Count, Location, Settings

BY_LANGUAGE = "default"
Listening = Literal["suspects", "all"]


def default_recogniser(language: str) -> str | None:
    return "facebook/wav2vec2-base-960h" if language == "en" else None


class Beams(Settings):
    beam: Count
    retry_beam: Count

    @model_validator(mode="after")
    def _widens(self) -> Self:
        if self.retry_beam <= self.beam:
            raise ValueError("`retry_beam` must be wider than `beam`")
        return self


class AlignSettings(Beams):
    acoustic_model: Location | None
    dictionary: Location | None
    recipe: Location | None
    recogniser: Location | None
    listen_to: Listening

    def recogniser_for(self, language: str) -> str | None:
        return default_recogniser(language) if self.recogniser == BY_LANGUAGE else self.recogniser
