# The figures.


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
    params:
        **job("figures", names=plan.figures(), dpi=settings.figures.dpi),
    shell:
        COMMAND
