"""The options of the predictors of events."""

from prosyntax.config.base import Settings, Text


class Ensemble(Settings):
    fusion: bool = False
    correcting: bool = False


class EventSettings(Ensemble):
    train_on: Text | None
