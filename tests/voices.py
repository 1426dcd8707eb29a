"""Synthesised speech: harmonic sounds and bare tracks with a known pitch."""

from importlib import import_module

import numpy as np
import soundfile

from prosyntax.files.ragged import flat
from prosyntax.prosody.families import FAMILIES
from prosyntax.prosody.measuring import measure_family
from prosyntax.prosody.spoken import spoken_sentences

RATE = 16_000


def sung(f0, rate=RATE):
    """Harmonics of a contour that has a value every 10 ms. NaN is silence."""
    at = np.arange(round(len(f0) * rate / 100)) * 100 / rate
    hertz = np.interp(at, np.arange(len(f0)), f0)
    phase = 2 * np.pi * np.cumsum(np.nan_to_num(hertz)) / rate
    return 0.15 * sum(np.sin(k * phase) / k for k in range(1, 7)) * ~np.isnan(hertz)


def utterance(path, samples, rate=RATE, subtype=None, **more):
    soundfile.write(path, samples, rate, subtype)
    unset = dict.fromkeys(("start", "end", "channel", "reason"))
    return unset | {"id": path.stem, "speaker": "ann", "audio": str(path)} | more


def tracks_of(f0, energy=None):
    energy = -25 + np.sin(np.arange(len(f0)) / 3) if energy is None else energy
    levels = dict.fromkeys(("energy", "low_energy", "mid_energy"), energy)
    return {"utterance": "u", "start": 0, "reason": None, "f0": f0, "clipped": np.zeros(len(f0), bool)} | levels


def spoken(words, tracks=None, timing=None):
    """One sentence, from its words' starts and ends in seconds."""
    starts, ends = np.array(words, float).T
    row = {"utterance": "u", "speaker": "ann", "starts": starts, "ends": ends}
    sources = ([{"reason": None} | own | {"utterance": "u"}] if own else [] for own in (tracks, timing))
    return spoken_sentences([row], *sources)[0]


def measured(family, sentence):
    table = measure_family(FAMILIES[family], import_module(f"prosyntax.prosody.{family}").measure, ["s"], [sentence])
    return {name: flat(table[name]) for name in FAMILIES[family].columns}


ACCENTS = {"H*": (0.1, 0.3, 0.25, 0.1), "L*": (-0.1, -0.25, -0.25, -0.1), "L+H*": (-0.15, -0.1, 0.35, 0.3)}
EDGES = {"L-L%": (0, -0.15, -0.3, -0.4), "H-H%": (0.1, 0.25, 0.45, 0.65), "L-H%": (0, -0.25, -0.2, 0.2)}
EDGES |= {"H-": (0.1, 0.3, 0.3, 0.3), "L-": (0, -0.2, -0.2, -0.2)}


def write_tobi_corpus(folder, speakers, each, seed=0):
    """A word table, trees, audio and a label table for sentences of sung words with ToBI's shapes."""
    generator = np.random.default_rng(seed)
    (folder / "audio").mkdir(parents=True)
    table, trees, labels = ["sentence_id\tspeaker\tword\tstart\tend"], [], ["id\tword\ttones\tbreak_index"]
    for number in range(speakers * each):
        name, speaker, f0, leaves = f"s{number}", f"{folder.name}{number % speakers}", [np.nan] * 10, []
        n_words = generator.integers(5, 9)
        for place in range(n_words):
            kind = generator.choice(4, p=[0.4, 0.36, 0.12, 0.12]) if place + 1 < n_words else 3
            tone = generator.choice([[""], list(ACCENTS), ["H-", "L-"], list(EDGES)[:3]][kind])
            word, tag = [("the", "DT"), ("cat", "NN"), ("here", "RB"), ("now", "RB")][kind]
            frames = [14, 26, 30, 38][kind] + generator.integers(6)
            shape = np.array((ACCENTS | EDGES).get(tone, (0, 0, 0, 0))) + generator.normal(0, 0.03, 4)
            table.append(f"{name}\t{speaker}\t{word}\t{len(f0) / 100}\t{(len(f0) + frames) / 100}")
            level = 110 + 90 * (number % speakers) / speakers
            f0 += list(level * np.exp(np.interp(np.linspace(0, 3, frames), range(4), shape)))
            f0 += [np.nan] * [3, 3, 3, 20][kind]
            labels.append(f"{name}\t{word}\t{tone}\t{[1, 1, 3, 4][kind]}")
            leaves.append(f"({tag} {word})")
        soundfile.write(folder / "audio" / f"{name}.wav", sung(np.array(f0)), RATE)
        trees.append(f"{name}\t(ROOT (S {' '.join(leaves)}))")
    for file, lines in (("words", table), ("trees", trees), ("labels", labels)):
        (folder / f"{file}.tsv").write_text("\n".join(lines))
    files = {"path": "words.tsv", "trees": "trees.tsv", "labels": "labels.tsv", "audio": "audio"}
    return {"format": "word_table"} | {key: str(folder / file) for key, file in files.items()}
