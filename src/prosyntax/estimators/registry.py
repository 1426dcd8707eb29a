"""The registry of estimators. Each is imported only when it is built, since PyTorch loads slowly."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Kind:
    """A `nested` estimator continues from its context's base model. A `pretrained` one starts from
    the text encoder's weights in every condition.
    """

    load: Callable[[], Any]
    nested: bool = False
    pretrained: bool = False


def _compact() -> Any:
    from prosyntax.estimators.compact.estimator import Compact

    return Compact


def _t5() -> Any:
    from prosyntax.estimators.t5.estimator import T5

    return T5


ESTIMATORS = {
    "compact": Kind(_compact, nested=True),
    "t5": Kind(_t5, pretrained=True),
}
