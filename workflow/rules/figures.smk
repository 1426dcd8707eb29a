# The figures, and the examples.


rule figures:
    """Each figure, as PDF and PNG."""
    input:
        tables=TABLE_FILES,
    output:
        pdf=expand(layout.FIGURE, figure=plan.figures(), suffix="pdf"),
        png=report(
            expand(layout.FIGURE, figure=plan.figures(), suffix="png"),
            caption="../report/figure.rst",
            category="Figures",
        ),
    log:
        "logs/figures.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    threads: requests.threads(4)
    params:
        **job("figures", names=plan.figures(), dpi=settings.figures.dpi),
    shell:
        COMMAND


rule examples:
    """The sentences and words where prosody told most, and where it misled. They quote the corpus."""
    input:
        results=lambda w: list(result_files(plan.design_of([plan[w.corpus]]))),
        features=lambda w: expand(layout.FEATURE, corpus=w.corpus, feature=list(plan[w.corpus].features)),
        kept=layout.KEPT,
        tracks=planned("tracks_in_use"),
        manifests=branch(planned("has_audio"), then=manifests) if settings.report.audio else [],
    output:
        examples=layout.EXAMPLES,
    log:
        "logs/{corpus}/examples.log",
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 300), minutes=(10, 1)),
    params:
        **job(
            "examples",
            design=lambda w: plan.design_of([plan[w.corpus]]),
            language=planned("language.code"),
            content=content("sound") if settings.report.audio else {},
        ),
    shell:
        COMMAND
