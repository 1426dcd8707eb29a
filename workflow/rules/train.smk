# Held-out surprisals: a job per corpus, estimator, structure, condition, fold and repeat.


rule train_base:
    """The model from which all conditions with one context continue, on equal terms."""
    input:
        unpack(training_inputs),
    output:
        weights=layout.BASE_MODEL,
    log:
        "logs/{corpus}/train/{estimator}/{structure}/{context}.base/fold{fold}.repeat{repeat}.log",
    conda:
        "../envs/prosyntax.yaml"
    threads: lambda w: 8 if plan.training.trains_encoder(w) else 1
    resources:
        **training_needs(words, plan.training.trains_encoder),
        gpu=GPUS,
    params:
        **job("train_base", plan.training.settings),
    shell:
        COMMAND


rule train_none:
    """H(S). Each rule below is this one for another kind of condition."""
    input:
        unpack(training_inputs),
    output:
        scores=layout.FOLD_SCORES,
    log:
        "logs/{corpus}/train/{estimator}/{structure}/{condition}/fold{fold}.repeat{repeat}.log",
    wildcard_constraints:
        condition="none",
    conda:
        "../envs/prosyntax.yaml"
    threads: lambda w: 8 if plan.training.trains_encoder(w) else 1
    resources:
        **training_needs(words, plan.training.trains_encoder),
        gpu=GPUS,
    params:
        **job("train", plan.training.settings),
    shell:
        COMMAND


use rule train_none as train_length with:
    wildcard_constraints:
        condition=plan.conditions_with(["length"], prosody=False),


use rule train_none as train_prosody with:
    wildcard_constraints:
        condition=plan.conditions_with(["length"], prosody=True),


use rule train_none as train_lexical with:
    wildcard_constraints:
        condition=plan.conditions_with(["lexical"], prosody=False),


use rule train_none as train_lexical_prosody with:
    wildcard_constraints:
        condition=plan.conditions_with(["lexical"], prosody=True),


use rule train_none as train_text with:
    wildcard_constraints:
        condition=plan.conditions_with(TEXTS, prosody=False),


use rule train_none as train_text_prosody with:
    wildcard_constraints:
        condition=plan.conditions_with(TEXTS, prosody=True),


rule collect:
    """One surprisal per sentence, from the fold that held it out."""
    input:
        scores=plan.training.fold_scores,
        folds=layout.FOLDS,
    output:
        surprisal=layout.SURPRISAL,
    log:
        "logs/{corpus}/collect/{estimator}/{structure}/{condition}.log",
    wildcard_constraints:
        corpus=plan.corpora_that("is_imported", False),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("collect"),
    shell:
        COMMAND


rule import_surprisal:
    """One condition of scores that were computed elsewhere."""
    input:
        table=lambda w: ancient(plan[w.corpus].settings["path"]),
    output:
        surprisal=layout.SURPRISAL,
    log:
        "logs/{corpus}/import/{estimator}/{structure}/{condition}.log",
    wildcard_constraints:
        corpus=plan.corpora_that("is_imported"),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("import_surprisal", import_settings),
    shell:
        COMMAND


rule import_covariates:
    """What else an import says of its sentences."""
    input:
        table=lambda w: ancient(plan[w.corpus].settings["path"]),
    output:
        covariates=layout.COVARIATES,
        excluded=layout.EXCLUDED,
        account=layout.ACCOUNT,
    log:
        "logs/{corpus}/import_covariates.log",
    wildcard_constraints:
        corpus=plan.corpora_that("is_imported"),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("import_covariates", lambda w: import_settings(w) | settings_of(w, "max_excluded_share")),
    shell:
        COMMAND
