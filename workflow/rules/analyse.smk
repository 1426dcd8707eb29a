# Tables. Nothing here trains a model.


rule tables:
    """Entropies, information and the follow-up analyses."""
    input:
        results=lambda w: plan.result_files(),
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
        **job("tables", lambda w: plan.study(plan.names) | plan.predictions()),
    shell:
        COMMAND


rule calibrate:
    """Estimates on generated corpora, against their exact values."""
    input:
        results=lambda w: list(plan.study_files(plan.calibration_names)),
    output:
        table=layout.CALIBRATION,
        summary=layout.CALIBRATION_SUMMARY,
    log:
        "logs/calibrate.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("calibrate", lambda w: plan.study(plan.calibration_names)),
    shell:
        COMMAND
