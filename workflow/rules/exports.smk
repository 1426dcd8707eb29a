# What leaves the workflow: flat tables for other programs, and the supplement.


rule crate:
    """An RO-Crate for a paper's supplement, with no text or audio of any corpus."""
    input:
        files=[
            *TABLE_FILES,
            layout.TABLE_SOURCES,
            layout.STUDY,
            *PAPER_TABLE_FILES,
            *expand(layout.FIGURE, figure=plan.figures(), suffix="pdf"),
            *result_files(plan.design),
        ],
    output:
        archive=layout.CRATE,
    log:
        "logs/crate.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("crate"),
    shell:
        COMMAND
