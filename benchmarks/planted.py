"""Synthetic prosody planted on real trees, with its true information.

The population is a pool of trees, each as likely as any other. The truth is the mean of
log p(P|S) - log mean p(P|S') over the pool, S' being every tree of the same length, with the generator's own p.
The facts that the generators read are found here, apart from the estimator's, and several are not among those.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import torch
from scipy import ndimage, sparse, special
from scipy.sparse.linalg import lsqr

from prosyntax.estimators.targets import Targets
from prosyntax.files.ragged import Floats, Ints, spans

LONGEST = 16
"""Longer trees are too few for the pool's truth to be near that of the language."""
SPEAKERS = 60


def tree_facts(kept: pa.Table) -> dict[str, np.ndarray]:
    """Facts about each spoken word, from a walk over the brackets of real Penn Treebank trees."""
    rows: list[dict] = []
    for symbols, advance in zip(kept["symbols"].to_pylist(), kept["advance"].to_pylist(), strict=True):
        stack: list[dict] = []
        words: list[dict] = []
        openings = 0
        for symbol, begins in zip(symbols, advance, strict=True):
            if symbol == ")":
                phrase = stack.pop()
                word = words[-1]
                word |= {"closings": word["closings"] + 1, "closed": phrase["label"]}
                word["closed_words"] = len(words) - phrase["first"]
                continue
            if begins:
                labels = [phrase["label"] for phrase in stack]
                words.append(
                    {"tag": symbol, "parent": labels[-1], "depth": len(stack), "openings": openings, "closings": 0}
                    | {"closed": "", "closed_words": 0, "elder_sisters": stack[-1]["children"], "next_tag": ""}
                    | {"clauses": sum(label.startswith("S") for label in labels), "in_pp": "PP" in labels}
                )
                openings = 0
            if stack:
                stack[-1]["children"] += 1
            if symbol[0] == "(":
                stack.append({"label": symbol[1:], "first": len(words), "children": 0})
                openings += 1
        for word, following in zip(words, words[1:], strict=False):  # noqa: RUF007
            word["next_tag"] = following["tag"]
        rows += words
    facts = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    return facts | {"content": np.isin(facts["tag"].astype("U2"), ["NN", "VB", "JJ", "RB", "CD"])}


@dataclass(frozen=True)
class Noise:
    """A value given its location and spread: how it is drawn, and its log density up to a constant."""

    draw: Callable[[np.random.Generator, Floats, Floats], Floats]
    log_density: Callable[[torch.Tensor, torch.Tensor, torch.Tensor], torch.Tensor]


def _shifted(draw: Callable, log_density: Callable) -> Noise:
    return Noise(
        lambda generator, location, spread: location + spread * draw(generator, len(location)),
        lambda value, location, spread: log_density((value - location) / spread) - spread.log(),
    )


def _draw_pause(generator: np.random.Generator, odds: Floats, length: Floats) -> Floats:
    return (generator.logistic(odds) > 0) * generator.lognormal(np.log(length), 0.7)


def _pause_density(value: torch.Tensor, odds: torch.Tensor, length: torch.Tensor) -> torch.Tensor:
    heard = odds - ((value.clamp(min=1e-9).log() - length.log()) / 0.7).square() / 2
    return heard * (value > 0) - torch.nn.functional.softplus(odds)


NORMAL = _shifted(lambda generator, n: generator.normal(size=n), lambda u: -u.square() / 2)
GUMBEL = _shifted(lambda generator, n: generator.gumbel(size=n), lambda u: -u - (-u).exp())
PAUSE = Noise(_draw_pause, _pause_density)
"""Its location is the log odds of a pause, and its spread the median length of one."""


@dataclass(frozen=True)
class Prosody:
    """A word's location is tempo + gain x `mean` + `carry` x (how far the value before lay from its own such sum).

    `mean` and `spread` are given for each word of the pool. Each speaker has one of the `voices`, a tempo and a gain.
    """

    mean: Floats
    spread: Floats
    noise: Noise = NORMAL
    carry: float = 0
    voices: tuple[tuple[float, float], ...] = ((0, 1),)

    def draw(self, pool: Targets, sentences: Ints, speakers: Ints, generator: np.random.Generator) -> Floats:
        n_words = pool.n_words[sentences]
        words = spans(pool.word_starts[sentences], n_words)
        voice = generator.integers(len(self.voices), size=speakers.max() + 1)[speakers]
        tempo, gain = np.repeat(np.array(self.voices)[voice], n_words, axis=0).T
        usual, values = tempo + gain * self.mean[words], np.zeros(len(words))
        position = spans(np.zeros_like(n_words), n_words)
        for place in range(n_words.max()):
            here = np.flatnonzero(position == place)
            carried = self.carry * (values - usual)[here - 1] if place else 0
            values[here] = self.noise.draw(generator, usual[here] + carried, self.spread[words[here]])
        return values

    def _log_likelihood(self, values: Floats, words: Ints) -> torch.Tensor:
        """Of each sentence's values (rows) under each tree (columns), whoever the speaker."""
        value = torch.tensor(values, dtype=torch.float32)[:, None]
        mean, spread = (torch.tensor(part[words], dtype=torch.float32) for part in (self.mean, self.spread))
        by_voice = []
        for tempo, gain in self.voices:
            location = tempo + gain * mean
            if self.carry:
                location = location + self.carry * torch.nn.functional.pad((value - location)[..., :-1], (1, 0))
            by_voice.append(self.noise.log_density(value, location, spread).sum(2))
        return torch.stack(by_voice).logsumexp(0)

    def truth(self, pool: Targets, draws: int = 1) -> float:
        """From `draws` utterances of every tree of the pool, each by a new speaker."""
        generator, gains = np.random.default_rng(0), []
        for length in np.unique(pool.n_words):
            trees = np.flatnonzero(pool.n_words == length)
            words = pool.word_starts[trees, None] + np.arange(length)
            own = np.tile(np.arange(len(trees)), draws)
            values = self.draw(pool, trees[own], np.arange(len(own)), generator).reshape(-1, length)
            for rows in np.array_split(np.arange(len(own)), -(-len(own) // 16)):
                likelihood = self._log_likelihood(values[rows], words)
                gains.append(likelihood[np.arange(len(rows)), own[rows]] - likelihood.logsumexp(1) + np.log(len(trees)))
        return float(torch.cat(gains).mean())


def ridge_fit(facts: list[np.ndarray], values: Floats) -> Floats:
    """The fit of values to an effect for each level of each fact, centred."""
    levels = [np.unique(fact, return_inverse=True)[1] for fact in facts]
    design = sparse.hstack([sparse.csr_array((np.ones(len(x)), (np.arange(len(x)), x))) for x in levels])
    return design @ lsqr(design, values - values.mean(), damp=10)[0]


def additive(facts: dict[str, np.ndarray], log_duration: Floats) -> Prosody:
    """Normal noise around a ridge fit of the corpus's own log durations to seven facts."""
    names = ("tag", "next_tag", "parent", "closed", "closings", "openings", "depth")
    mean = ridge_fit([facts[name] for name in names], log_duration)
    return Prosody(mean, np.full(len(mean), np.std(log_duration - mean)))


def interactions(facts: dict[str, np.ndarray], _: Floats) -> Prosody:
    """Products of facts, with skewed noise whose spread follows the tree too."""
    ends, content = np.minimum(facts["closings"], 4), facts["content"]
    mean = 0.25 * ends * content + 0.5 * (facts["openings"] > 1) * ~content
    mean += 0.5 * (facts["closed"] == "NP") * (facts["closed_words"] > 1) - 0.3 * facts["in_pp"] * content
    mean += 0.3 * (facts["parent"] == "VP") * np.isin(facts["next_tag"], ["DT", "PRP", "TO"])
    return Prosody(mean, np.exp(0.2 * (ends > 0) - 0.15 * content), GUMBEL)


def speakers(facts: dict[str, np.ndarray], _: Floats) -> Prosody:
    """Speakers differ in tempo and in how much they mark phrases, and each value leans on the one before."""
    mean = (
        0.35 * np.log1p(facts["closed_words"]) + 0.5 * facts["content"] - 0.15 * np.minimum(facts["elder_sisters"], 2)
    )
    voices = tuple((tempo, gain) for tempo in (-0.5, 0, 0.5) for gain in (0.7, 1.3))
    return Prosody(mean - mean.mean(), np.ones(len(mean)), carry=0.35, voices=voices)


def pauses(facts: dict[str, np.ndarray], _: Floats) -> Prosody:
    """Mostly zeros. A pause is likelier, and longer, after a larger phrase or a clause."""
    size, clause = np.log1p(facts["closed_words"]), np.isin(facts["closed"], ["S", "SBAR", "INTJ"])
    return Prosody(-2.8 + 0.9 * size + 1.2 * clause + 0.6 * facts["content"], 100 * np.exp(0.2 * size), PAUSE)


GENERATORS = {generator.__name__: generator for generator in (additive, interactions, speakers, pauses)}


class MarkedWords:
    """Real words and their real durations, lengthened where a synthetic phrase is put around the word.

    A word gets the phrase as often as it really ends one, so the phrase is as bound up with the word as real
    syntax is, but is independent of all else given the word. Its duration is drawn from those of its type, smoothed
    by Silverman's rule on a grid of log durations. The truth given the word is then exact.
    """

    _STEP, _SHIFT, _WIDTH = 0.04, 8, 200

    def __init__(self, types: Ints, durations_ms: Floats, ends_phrase: np.ndarray) -> None:
        counts = np.bincount(types)
        self._chance = (np.bincount(types, ends_phrase) + 2 * ends_phrase.mean()) / (counts + 2)
        steps = np.rint(np.log(np.clip(durations_ms, 10, 3000)) / self._STEP).astype(int) - 30
        table = np.zeros((len(counts), self._WIDTH))
        np.add.at(table, (types, steps), 1)
        for row, count in zip(table, counts, strict=True):
            row[:] = ndimage.gaussian_filter1d(row / count, 0.4 * count**-0.2 / self._STEP, mode="wrap")
        self._tables = np.stack([table, np.roll(table, self._SHIFT, axis=1)], 1)
        either = (1 - self._chance[:, None]) * self._tables[:, 0] + self._chance[:, None] * self._tables[:, 1]
        divergence = special.rel_entr(self._tables, either[:, None]).sum(2)
        self.nats_by_type = (1 - self._chance) * divergence[:, 0] + self._chance * divergence[:, 1]

    def draw(self, targets: Targets, types: Ints, generator: np.random.Generator) -> tuple[Targets, Floats]:
        """The trees with the new phrases, and the words' log durations."""
        marked = generator.random(len(types)) < self._chance[types]
        below = self._tables[types, marked.astype(int)].cumsum(1) < generator.random(len(types))[:, None]
        first = np.flatnonzero(targets.advance)[marked]
        places = np.column_stack([first, first + 1]).ravel()
        brackets = np.tile([len(targets.vocabulary), targets.vocabulary.index(")")], len(first))
        wrapped = Targets(
            (*targets.vocabulary, "(MARK"),
            np.insert(targets.symbols, places, brackets),
            np.insert(targets.advance, places, 0),
            targets.lengths + 2 * np.add.reduceat(marked.astype(int), targets.word_starts),
        )
        return wrapped, below.sum(1) * self._STEP
