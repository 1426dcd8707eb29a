"""Made-up treebanks in CoNLL-U."""

import re

import numpy as np

FRENCH = [
    "le/DET/2/det chat/NOUN/3/nsubj dort/VERB/0/root dans/ADP/6/case la/DET/6/det maison/NOUN/3/obl",
    "elle/PRON/3/nsubj a/AUX/3/aux été/VERB/0/root très/ADV/5/advmod malade/ADJ/3/xcomp",
    "nous/PRON/2/nsubj partons/VERB/0/root avec/ADP/5/case les/DET/5/det enfants/NOUN/2/obl",
    "il/PRON/3/nsubj en/PRON/5/nmod voit/VERB/0/root une/DET/5/det partie/NOUN/3/obj",
    "je/PRON/2/nsubj sais/VERB/0/root que/SCONJ/5/mark vous/PRON/5/nsubj venez/VERB/2/ccomp",
]


def rows(text):
    """From words written as form/tag/head/relation or form/tag/head/relation/MISC. A range is first-last/form."""
    lines, count = [], 0
    for word in text.split():
        if re.match(r"\d+-\d+/", word):
            lines.append("\t".join([*word.split("/"), *"_" * 8]))
            continue
        form, tag, head, relation, *misc = word.split("/")
        count += 1
        lines.append(f"{count}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t{'|'.join(misc) or '_'}")
    return "\n".join(lines)


def block(name, words, **comments):
    head = "".join(f"# {key} = {value}\n" for key, value in ({"sent_id": name, "speaker_id": "ann"} | comments).items())
    return f"{head}{rows(words)}\n\n"


def ms(start, end):
    return f"AlignBegin={start}|AlignEnd={end}"


def treebank(size, sentences=FRENCH):
    """With random times, twelve speakers and a recording for each. Random consonants make each text its own."""
    generator, blocks = np.random.default_rng(0), []
    for n in range(size):
        words = sentences[n % len(sentences)].split()
        words[-1] = "".join(generator.choice(list("bcdfglmnprstv"), 4)) + words[-1]
        edges = 10_000 * n + 10 * np.cumsum(generator.integers(5, 50, len(words) + 1))
        timed = " ".join(f"{word}/{ms(*edges[at : at + 2])}" for at, word in enumerate(words))
        about = {"speaker_id": f"p{n % 12}", "sound_url": f"sounds/r{n % 12}.mp3", "sex": "FM"[n % 2]}
        blocks.append(block(f"s{n:04}", timed, **about))
    return "".join(blocks)
