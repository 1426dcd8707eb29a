"""The registry of estimators: a field for each, which is also its block of the configuration."""

from prosyntax.config.base import Settings
from prosyntax.estimators.compact.settings import CompactSettings
from prosyntax.estimators.t5.settings import T5Settings


class Estimators(Settings):
    compact: CompactSettings
    t5: T5Settings
