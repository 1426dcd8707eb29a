"""Per-word values as inputs to the compact network."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from prosyntax.estimators.problem import Problem, WordValues

_RAMPS = 7
_MOST_FITTED = 200_000
INPUTS_PER_FEATURE = _RAMPS + 2


def ramp_inputs(features: Sequence[WordValues], problem: Problem) -> NDArray[np.float16]:
    """Each value as ramps between quantiles of the training words, centred on their mean.

    The ramps suit any scale and skew, and they saturate, so that an outlier cannot upset training.
    A missing value has its own input and leaves the ramps at their mean. The last input is the
    sentence's average level, from which the network can tell a slow talker from a long word.
    """
    targets = problem.targets
    training = problem.words_of(problem.split.training)
    training = training[:: 1 + len(training) // _MOST_FITTED]
    inputs = np.zeros((targets.n_words.sum(), len(features), INPUTS_PER_FEATURE), np.float16)
    for column, feature in enumerate(features):
        missing = np.isnan(feature.values)
        inputs[:, column, -2] = missing - missing[training].mean()
        seen = feature.values[training[~missing[training]]]
        if len(np.unique(seen)) < 2:
            continue
        # Most pauses are zero, so the lowest value is a knot of its own.
        above = np.quantile(seen[seen > seen.min()], np.linspace(0, 0.998, _RAMPS), method="lower")
        knots = np.unique([seen.min(), *above])
        level = np.zeros(len(missing))
        for ramp in range(len(knots) - 1):
            centre = np.interp(seen, knots[ramp : ramp + 2], (0, 1)).mean()
            height = np.nan_to_num(np.interp(feature.values, knots[ramp : ramp + 2], (0, 1)) - centre)
            inputs[:, column, ramp] = height
            level += height / 2
        average = np.add.reduceat(level, targets.word_starts) / targets.n_words
        inputs[:, column, -1] = np.repeat(average, targets.n_words)
    return inputs.reshape(len(inputs), -1)
