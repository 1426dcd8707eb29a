"""Fujisaki's phrase and accent commands, found by Mixdorff's (2000) method.

ln F0(t) = ln Fb + sum of Ap Gp(t - T0) + sum of Aa (Ga(t - T1) - Ga(t - T2)), where
Gp(t) = alpha^2 t exp(-alpha t) and Ga(t) = min(1 - (1 + beta t) exp(-beta t), gamma), both 0 before t = 0.

The Momel spline is split at 0.5 Hz. Minima of the slow part start phrase commands, minima of the fast
part bound accent commands, and all are then refined together against the contour.
"""

from dataclasses import dataclass
from itertools import accumulate, pairwise, starmap

import numpy as np
from scipy import linalg, signal, special

from prosyntax.files.ragged import Floats
from prosyntax.files.schemas import FRAME_S
from prosyntax.prosody.momel import spline, targets
from prosyntax.prosody.spoken import Spoken, filled

ALPHA, BETA, GAMMA = 2.0, 20.0, 0.9
_RISE_S = (-1 - special.lambertw((GAMMA - 1) / np.e, -1).real) / BETA
"""When Ga reaches gamma."""
_SLOW = signal.butter(2, 0.5, fs=1 / FRAME_S)
_PHRASE_LEAD_S, _ACCENT_LEAD_S, _SHORTEST_ACCENT_S = 0.3, 0.05, 0.05
_SMALLEST_COMMAND = 0.02
_STEPS = 14


@dataclass(frozen=True)
class Commands:
    """`phrases` has rows of T0 and Ap, and `accents` of T1, T2 and Aa. Times are seconds from the first frame."""

    base: float
    phrases: Floats
    accents: Floats


def _phrase(lag: Floats) -> tuple[Floats, Floats]:
    """The response, and its slope."""
    t = np.maximum(lag, 0)
    decay = ALPHA**2 * np.exp(-ALPHA * t)
    return t * decay, (lag > 0) * (1 - ALPHA * t) * decay


def _accent(lag: Floats) -> tuple[Floats, Floats]:
    """The response and its slope, which are level for all but a fifth of a second."""
    saturated = lag >= _RISE_S
    response, slope = np.where(saturated, GAMMA, 0.0), np.zeros(lag.shape)
    rising = np.flatnonzero((lag > 0) & ~saturated)
    t = BETA * lag.take(rising)
    decay = np.exp(-t)
    response.put(rising, 1 - (1 + t) * decay)
    slope.put(rising, BETA * t * decay)
    return response, slope


def _first_guess(smooth: Floats) -> tuple[Floats, Floats, Floats]:
    """T0, T1 and T2."""
    slow = signal.filtfilt(*_SLOW, smooth, padtype="even", padlen=len(smooth) - 1)
    fast = smooth - slow
    starts = np.concatenate([[0], signal.find_peaks(-slow, distance=round(1 / FRAME_S))[0]])
    dips = np.concatenate([[0], signal.find_peaks(-fast, prominence=_SMALLEST_COMMAND)[0], [len(fast)]])
    peaks = np.array([a + fast[a:b].argmax() for a, b in pairwise(dips)])
    onsets = (dips[:-1] + peaks) / 2 * FRAME_S - 2 * _ACCENT_LEAD_S
    offsets = np.maximum((peaks + dips[1:]) / 2 * FRAME_S - 2 * _ACCENT_LEAD_S, onsets + _SHORTEST_ACCENT_S)
    return starts * FRAME_S - _PHRASE_LEAD_S * (starts == 0), onsets, offsets


def _refined(times: Floats, contour: Floats, t0: Floats, t1: Floats, t2: Floats) -> Commands:
    """Levenberg-Marquardt steps that keep amplitudes positive and accent commands in order."""
    x = np.concatenate([t0, t1, t2, np.full(len(t0), 0.2), np.full(len(t1), 0.15), [contour.min() - 0.05]])
    cuts = accumulate([len(t0), len(t1), len(t1), len(t0), len(t1)], initial=0)
    at_t0, at_t1, at_t2, at_ap, at_aa = starmap(slice, pairwise(cuts))
    at_amplitudes, at_linear = slice(at_ap.start, at_aa.stop), slice(at_ap.start, None)

    def model(x: Floats) -> tuple[Floats, Floats]:
        """The errors, and a row of the Jacobian for each parameter."""
        column, rows = x[:, None], np.ones((len(x), len(times)))
        gp, dp = _phrase(times - column[at_t0])
        (on, off), (d_on, d_off) = _accent(times - x[at_t1.start : at_t2.stop].reshape(2, -1, 1))
        rows[at_t0], rows[at_t1], rows[at_t2] = -column[at_ap] * dp, -column[at_aa] * d_on, column[at_aa] * d_off
        rows[at_ap], rows[at_aa] = gp, on - off
        return contour - x[at_linear] @ rows[at_linear], rows

    def allowed(x: Floats) -> Floats:
        edges = np.maximum.accumulate(x[at_t1.start : at_t2.stop].reshape(2, -1).T.ravel())
        x[at_t1], x[at_t2] = edges[::2], np.maximum(edges[1::2], edges[::2] + _SHORTEST_ACCENT_S)
        x[at_t0] = x[at_t0].clip(times[0] - 1, times[-1])
        x[at_amplitudes] = x[at_amplitudes].clip(0.0, 1.5)
        return x

    (error, jacobian), damping, identity = model(x), 3.0, np.eye(len(x))
    for _ in range(_STEPS):
        tried = allowed(x + linalg.lapack.dposv(jacobian @ jacobian.T + damping * identity, jacobian @ error)[1])
        new_error, new_jacobian = model(tried)
        if better := new_error @ new_error < error @ error:
            x, error, jacobian = tried, new_error, new_jacobian
        damping = max(0.01, damping * (0.35 if better else 5))
    ap, aa = x[at_ap], x[at_aa]
    phrases, accents = np.column_stack([x[at_t0], ap]), np.column_stack([x[at_t1], x[at_t2], aa])
    return Commands(float(np.exp(x[-1])), phrases[ap > _SMALLEST_COMMAND], accents[aa > _SMALLEST_COMMAND])


def commands(f0: Floats) -> Commands:
    """The commands behind a contour in hertz, which has at least two voiced frames."""
    when, heights = targets(f0)
    smooth = np.log(spline(when, heights, len(f0)) if len(when) > 1 else filled(f0))
    voiced = np.flatnonzero(~np.isnan(f0))
    t0, t1, t2 = (times + voiced[0] * FRAME_S for times in _first_guess(smooth[voiced[0] : voiced[-1] + 1]))
    return _refined(voiced[::2] * FRAME_S, np.log(f0[voiced[::2]]), t0, t1, t2)


def measure(sentence: Spoken) -> Floats:
    """The phrase commands after each word, its strongest accent command, and how much of the word that covers.

    A phrase command is credited to the juncture nearest to it, so a sentence's last word has none.
    """
    if not sentence.voiced.any():
        return np.full((len(sentence.starts), 3), np.nan)
    found = commands(sentence.track("f0"))
    first, end = (edge * FRAME_S for edge in sentence.word_frames)
    nearest = np.abs(found.phrases[:, :1] + _PHRASE_LEAD_S / 2 - first).argmin(axis=1)
    phrase = np.append(np.bincount(nearest, found.phrases[:, 1], len(first))[1:], np.nan)
    t1, t2, amplitude = np.vstack([np.zeros(3), found.accents]).T[..., None]
    overlap = (np.minimum(t2 + _ACCENT_LEAD_S, end) - np.maximum(t1 + _ACCENT_LEAD_S, first)).clip(0)
    strongest = (overlap * amplitude).argmax(axis=0)
    share = overlap[strongest, np.arange(len(first))] / np.maximum(end - first, FRAME_S)
    return sentence.spread(np.column_stack([phrase, amplitude[strongest, 0], share])[sentence.voiced], sentence.voiced)
