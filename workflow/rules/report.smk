# What people read, made from the tables.


rule paper_tables:
    """The paper's tables, as CSV, Markdown and LaTeX."""
    input:
        tables=TABLE_FILES,
    output:
        **{suffix: expand(layout.PAPER_TABLE, table=list(PAPER_TABLES), suffix=suffix) for suffix in PAPER_FORMS},
    log:
        "logs/paper_tables.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("paper_tables"),
    shell:
        COMMAND


rule summary:
    """The few lines that end a run."""
    input:
        tables=TABLE_FILES,
    output:
        text=layout.SUMMARY,
    log:
        "logs/summary.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("summary"),
    shell:
        COMMAND


rule report_page:
    """One offline page, on which each number shows its provenance."""
    input:
        tables=TABLE_FILES,
        sources=layout.TABLE_SOURCES,
        study=layout.STUDY,
        figures=expand(layout.FIGURE, figure=plan.figures(), suffix="png"),
        sentences=[corpus.file(layout.SENTENCES) for corpus in plan.trained],
        tracks=[file for corpus in plan.trained for file in corpus.tracks_in_use],
        excluded=[corpus.file(layout.EXCLUDED) for corpus in plan.running],
    output:
        page=layout.REPORT,
    log:
        "logs/report_page.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("report_page"),
    shell:
        COMMAND
