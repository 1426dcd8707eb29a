"""The aligner's options. config/config.yaml explains each."""

from prosyntax.config.base import Location, Settings


class AlignSettings(Settings):
    acoustic_model: Location | None
    dictionary: Location | None
    recipe: Location | None
