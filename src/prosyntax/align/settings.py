"""The aligner's options. config/config.yaml explains each."""

from prosyntax.config.base import Location, Settings


class AlignSettings(Settings):
    acoustic_model: Location
    dictionary: Location
    recipe: Location | None
