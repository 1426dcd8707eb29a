# What people read, made from the tables.


rule paper_table:
    """One of the paper's tables, as CSV, Markdown and LaTeX."""
    input:
        tables=TABLE_FILES,
    output:
        **{suffix: layout.PAPER_TABLE.replace("{suffix}", suffix) for suffix in ("csv", "md", "tex")},
    log:
        "logs/paper_table/{table}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("paper_table"),
    shell:
        COMMAND


rule figure:
    """One figure, as PDF and PNG."""
    input:
        tables=TABLE_FILES,
    output:
        pdf=layout.FIGURE.replace("{suffix}", "pdf"),
        png=report(layout.FIGURE.replace("{suffix}", "png"), caption="../report/figure.rst", category="Figures"),
    log:
        "logs/figure/{figure}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("figure", lambda w: plan.config["figures"]),
    shell:
        COMMAND


rule summary:
    """The few lines that end a run."""
    input:
        tables=TABLE_FILES,
    output:
        summary=layout.SUMMARY,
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


rule crate:
    """An RO-Crate for a paper's supplement, with no text or audio of any corpus."""
    input:
        tables=TABLE_FILES,
        sources=layout.TABLE_SOURCES,
        study=layout.STUDY,
        paper_tables=PAPER_TABLE_FILES,
        figures=expand(layout.FIGURE, figure=plan.figures(), suffix="pdf"),
        results=lambda w: plan.result_files(),
    output:
        crate=layout.CRATE,
    log:
        "logs/crate.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("crate"),
    shell:
        COMMAND
