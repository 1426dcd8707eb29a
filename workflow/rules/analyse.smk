# Tables. Nothing here trains a model.


rule import_surprisal:
    """One condition of scores that were computed elsewhere."""
    input:
        table=given("path"),
    output:
        surprisal=layout.SURPRISAL,
    log:
        "logs/{corpus}/import/{estimator}/{structure}/{condition}.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: corpus.is_imported),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("import_surprisal", content=content("path")),
    shell:
        COMMAND


rule import_covariates:
    """What else an import says of its sentences."""
    input:
        table=given("path"),
    output:
        covariates=layout.COVARIATES,
        excluded=layout.EXCLUDED,
        account=layout.ACCOUNT,
    log:
        "logs/{corpus}/import_covariates.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: corpus.is_imported),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("import_covariates", content=content("path"), max_excluded_share=setting("max_excluded_share")),
    shell:
        COMMAND


rule truth:
    """The exact surprisals of a synthetic corpus."""
    input:
        kept=layout.KEPT,
    output:
        truth=layout.TRUTH,
    log:
        "logs/{corpus}/truth.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job(
            "truth",
            source=setting("format"),
            filters=setting("filters"),
            final_pause=setting("final_pause"),
            structures=lambda w: {name: STRUCTURES[name].reduce for name in plan[w.corpus].structures},
            conditions=lambda w: list(dict.fromkeys(plan[w.corpus].conditions + plan[w.corpus].feature_sets)),
        ),
    shell:
        COMMAND


rule tables:
    """Entropies, information and the follow-up analyses."""
    input:
        results=list(result_files(plan.design)),
        manifests=[file for c in plan.used if not c.is_imported for file in c.shard_files(layout.MANIFEST)],
    output:
        tables=report(TABLE_FILES, caption="../report/tables.rst", category="Tables"),
        study=layout.STUDY,
        sources=layout.TABLE_SOURCES,
    log:
        "logs/tables.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(2000, 800), minutes=(15, 2)),
    params:
        **job("tables", design=plan.design),
    shell:
        COMMAND


rule calibrate:
    """Estimates on generated corpora, against their exact values."""
    input:
        results=list(result_files(plan.calibration)),
        trials=expand(
            layout.TRIALS,
            corpus=[c.name for c in plan.calibrating if c.pointwise_estimators],
            size=settings.calibration.sizes,
        ),
    output:
        table=layout.CALIBRATION,
        summary=layout.CALIBRATION_SUMMARY,
    log:
        "logs/calibrate.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("calibrate", design=plan.calibration),
    shell:
        COMMAND
