"""A finding, and how far an interval lets one go."""

from dataclasses import dataclass, field
from enum import Enum, auto

from prosyntax.config.conditions import CONTEXTS, SHUFFLED
from prosyntax.report.cells import Cells
from prosyntax.report.prose import Prose


@dataclass(frozen=True)
class Caveat:
    topic: str
    text: Prose


@dataclass(frozen=True)
class Finding:
    """`claim` is what to conclude. `evidence` has the numbers, a sentence or two at a time."""

    claim: str
    evidence: list[Prose]
    caveats: list[Caveat] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    """Its `caveats` bear on all its findings."""

    title: str
    findings: list[Finding]
    corpus: str | None = None
    about: Prose = ()
    caveats: list[Caveat] = field(default_factory=list)

    @property
    def prose(self) -> list[Prose]:
        """All of it that can quote a number."""
        caveats = [*self.caveats, *(caveat for finding in self.findings for caveat in finding.caveats)]
        evidence = [prose for finding in self.findings for prose in finding.evidence]
        return [self.about, *evidence, *(caveat.text for caveat in caveats)]


class Sign(Enum):
    """Where a 95% interval lies."""

    ABOVE_ZERO = auto()
    AROUND_ZERO = auto()
    BELOW_ZERO = auto()
    NO_INTERVAL = auto()


def sign_of(row: Cells) -> Sign:
    if not row["ci_low"]:
        return Sign.NO_INTERVAL
    if float(row["ci_low"]) > 0:
        return Sign.ABOVE_ZERO
    return Sign.BELOW_ZERO if float(row["ci_high"]) < 0 else Sign.AROUND_ZERO


def is_noise(feature: str) -> bool:
    return all(part.startswith(SHUFFLED) for part in feature.split("+"))


def is_prosody(feature: str) -> bool:
    return feature not in CONTEXTS and not is_noise(feature)
