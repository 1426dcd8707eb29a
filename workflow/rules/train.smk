# Held-out surprisals: a job per corpus, decoder, structure, condition, fold and repeat.
#
# A model sees its rule's inputs and nothing else. `encoder` is there only if the decoder trains the text encoder
# further, `base` only if it is nested, and `peers` are the folds of corpora to match in training size.

DECODING = dict(
    decoder=lambda w: decoder(w).decoder,
    model=decoder,
    counts_words=lambda w: condition(w).context != "none",
    training_share=training_share,
    seed=setting("seed"),
    content=lambda w: plan.content_of([trained_encoder(w) or None]),
)


rule train_none:
    """H(S): the model is given nothing, not even the number of words."""
    input:
        trees=layout.STRUCTURE,
        folds=layout.FOLDS,
        base=base_model,
        encoder=trained_encoder,
        peers=size_peers,
    output:
        scores=layout.FOLD_SCORES,
    log:
        "logs/{corpus}/train/{estimator}/{structure}/{condition}/fold{fold}.repeat{repeat}.log",
    wildcard_constraints:
        condition="none",
    group:
        packed("train")
    conda:
        "../envs/prosyntax.yaml"
    threads: training_threads
    resources:
        **training_needs(pack="train"),
    params:
        **job("train", **DECODING),
    shell:
        COMMAND


# H(S | N): the number of words.
use rule train_none as train_length with:
    input:
        trees=layout.STRUCTURE,
        folds=layout.FOLDS,
        base=base_model,
        encoder=trained_encoder,
        peers=size_peers,
    wildcard_constraints:
        condition="length",


# H(S | P): prosody, which gives N away.
use rule train_none as train_prosody with:
    input:
        trees=layout.STRUCTURE,
        folds=layout.FOLDS,
        prosody=prosody,
        base=base_model,
        encoder=trained_encoder,
        peers=size_peers,
    wildcard_constraints:
        condition=with_prosody(["length"]),


# H(S | L): each word's syllables and usual duration.
use rule train_none as train_lexical with:
    input:
        trees=layout.STRUCTURE,
        folds=layout.FOLDS,
        lexicon=context_words,
        base=base_model,
        encoder=trained_encoder,
        peers=size_peers,
    wildcard_constraints:
        condition="lexical",


# H(S | L, P)
use rule train_none as train_lexical_prosody with:
    input:
        trees=layout.STRUCTURE,
        folds=layout.FOLDS,
        lexicon=context_words,
        prosody=prosody,
        base=base_model,
        encoder=trained_encoder,
        peers=size_peers,
    wildcard_constraints:
        condition=with_prosody(["lexical"]),


# H(S | W): the words.
use rule train_none as train_text with:
    input:
        trees=layout.STRUCTURE,
        folds=layout.FOLDS,
        words=context_words,
        states=frozen_text,
        base=base_model,
        encoder=trained_encoder,
        peers=size_peers,
    wildcard_constraints:
        condition=any_of(TEXTS),


# H(S | W, P)
use rule train_none as train_text_prosody with:
    input:
        trees=layout.STRUCTURE,
        folds=layout.FOLDS,
        words=context_words,
        states=frozen_text,
        prosody=prosody,
        base=base_model,
        encoder=trained_encoder,
        peers=size_peers,
    wildcard_constraints:
        condition=with_prosody(TEXTS),


rule train_base:
    """The model from which all conditions with one context continue, on equal terms."""
    input:
        trees=layout.STRUCTURE,
        folds=layout.FOLDS,
        lexicon=branch(lambda w: w.context == "lexical", then=layout.CONTEXT),
        words=branch(lambda w: w.context in TEXTS, then=layout.CONTEXT),
        states=frozen_text,
        encoder=trained_encoder,
        peers=size_peers,
    output:
        weights=layout.BASE_MODEL,
    log:
        "logs/{corpus}/train/{estimator}/{structure}/{context}.base/fold{fold}.repeat{repeat}.log",
    group:
        packed("train_base")
    conda:
        "../envs/prosyntax.yaml"
    threads: training_threads
    resources:
        **training_needs(pack="train_base"),
    params:
        **job("train_base", **DECODING),
    shell:
        COMMAND


rule collect:
    """One surprisal per sentence, from the fold that held it out."""
    input:
        scores=fold_scores,
        folds=layout.FOLDS,
    output:
        surprisal=layout.SURPRISAL,
    log:
        "logs/{corpus}/collect/{estimator}/{structure}/{condition}.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: not corpus.is_imported),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("collect"),
    shell:
        COMMAND
