"""The registry of estimators: a field for each, which is also its block of the configuration."""

from prosyntax.config.base import Settings
from prosyntax.estimators.compact.settings import CompactSettings
from prosyntax.estimators.settings import PointwiseSettings
from prosyntax.estimators.t5.settings import T5Settings


class Reverse(PointwiseSettings):
    estimate = "prosyntax.estimators.reverse.estimator:estimate"


class Estimators(Settings):
    reverse: Reverse = Reverse.model_construct()
    compact: CompactSettings
    t5: T5Settings
