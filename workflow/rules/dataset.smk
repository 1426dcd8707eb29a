# From times and trees to sentences in folds.


rule join:
    """Match times, trees and words by id, and count syllables."""
    input:
        sentences=layout.SHARD_SENTENCES,
        timings=layout.SHARD_TIMINGS,
        verdicts=branch(lambda w: plan[w.corpus].is_checked, then=layout.SHARD_VERDICTS),
        trees=branch(lambda w: plan[w.corpus].needs_parser, then=layout.SHARD_TREES),
        celex=given("celex"),
        lexicon=given("lexicon"),
    output:
        joined=layout.SHARD_JOINED,
    log:
        "logs/{corpus}/join/{shard}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job(
            "join",
            content=content("celex", "lexicon"),
            speech=planned("language.speech"),
            spelling=planned("language.spelling"),
        ),
    shell:
        COMMAND


rule gather:
    """Settle which sentences are kept, and deal them into folds that share no speaker, and no text of a script."""
    input:
        shards=all_shards(layout.SHARD_JOINED),
    output:
        kept=layout.KEPT,
        folds=layout.FOLDS,
        excluded=layout.EXCLUDED,
        account=layout.ACCOUNT,
    log:
        "logs/{corpus}/gather.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: not corpus.is_imported),
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 600), minutes=(10, 1)),
    params:
        **job(
            "gather",
            n_folds=setting("folds"),
            seed=setting("seed"),
            max_sentences=setting("max_sentences"),
            max_excluded_share=setting("max_excluded_share"),
            drop_interpolated=setting("drop_interpolated"),
            is_parsed=lambda w: plan[w.corpus].needs_parser,
        ),
    shell:
        COMMAND


rule structure:
    """One way of linearising the trees."""
    input:
        kept=layout.KEPT,
    output:
        trees=layout.STRUCTURE,
    log:
        "logs/{corpus}/structure/{structure}.log",
    group:
        packed("structure")
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 200), minutes=(10, 1), pack="structure"),
    params:
        **job("structure", reduce=lambda w: STRUCTURES[w.structure].reduce),
    shell:
        COMMAND


rule covariates:
    """Length, depth, fluency and the metadata to group by, for the follow-up analyses."""
    input:
        kept=layout.KEPT,
        folds=layout.FOLDS,
        manifests=manifests,
    output:
        covariates=layout.COVARIATES,
    log:
        "logs/{corpus}/covariates.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: not corpus.is_imported),
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 200), minutes=(10, 1)),
    params:
        **job(
            "covariates",
            content=content("metadata"),
            keys=lambda w: plan[w.corpus].group_keys,
            filled_pauses=planned("language.filled_pauses"),
        ),
    shell:
        COMMAND


rule export_sentences:
    """Everything about each sentence and word, for people to read."""
    input:
        kept=layout.KEPT,
        folds=layout.FOLDS,
        manifests=manifests,
        features=lambda w: expand(layout.FEATURE, corpus=w.corpus, feature=list(plan[w.corpus].features)),
        structures=lambda w: expand(layout.STRUCTURE, corpus=w.corpus, structure=plan[w.corpus].structures),
    output:
        sentences=layout.SENTENCES,
        words=layout.WORDS,
    log:
        "logs/{corpus}/export_sentences.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 600), minutes=(10, 1)),
    params:
        **job(
            "export_sentences",
            content=content("metadata"),
            renderers=lambda w: {name: STRUCTURES[name].render for name in plan[w.corpus].structures},
        ),
    shell:
        COMMAND
