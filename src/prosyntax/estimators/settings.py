"""What the rules must know of an estimator. Its network is imported only by its jobs, since PyTorch loads slowly."""

from typing import ClassVar, Self

from prosyntax.config.base import Settings

SCRATCH = "scratch"
"""The `text_encoder` that is learned with the model."""


class PointwiseSettings(Settings):
    """The options of an estimator that gives each word's information directly, and no entropy."""

    estimate: ClassVar[str]
    """A function like `reverse.estimate`, as module:name."""


class DecoderSettings(Settings):
    """The options of an estimator that predicts the tree, and so gives entropies.

    A `nested` one continues from its context's base model.
    """

    decoder: ClassVar[str]
    """The `protocol.Decoder`, as module:name."""
    nested: ClassVar[bool] = False

    def trains_encoder(self, reads_text: bool) -> bool:
        """Whether it starts from the text encoder's weights, and trains them further."""
        return False

    def without_text(self) -> Self:
        """With one value for the options that only text reads, so that changing them reruns nothing else."""
        return self
