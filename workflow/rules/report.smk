# What people read, made from the tables.

FINISHED_RUN = dict(
    table_files=TABLE_FILES,
    study=layout.STUDY,
    excluded=[corpus.file(layout.EXCLUDED) for corpus in plan.running],
    accounts=[corpus.file(layout.ACCOUNT) for corpus in plan.running],
)
METHODS_FILES = {suffix: layout.METHODS.format(suffix=suffix) for suffix in ("md", "tex", "bib")}
CORPUS_ORIGINS = {corpus.name: [corpus.format.name, *corpus.format.archives] for corpus in plan.running}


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
    """The tables and findings that end a run."""
    input:
        **FINISHED_RUN,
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


rule methods:
    """A paper's methods and their BibTeX, from the records of the jobs that were run."""
    input:
        **FINISHED_RUN,
    output:
        **METHODS_FILES,
    log:
        "logs/methods.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("methods", origins=CORPUS_ORIGINS),
    shell:
        COMMAND


rule report_page:
    """One offline page, on which each number shows its provenance."""
    input:
        **FINISHED_RUN,
        sources=layout.TABLE_SOURCES,
        pngs=expand(layout.FIGURE, figure=plan.figures(), suffix="png"),
        pdfs=expand(layout.FIGURE, figure=plan.figures(), suffix="pdf"),
        examples=[corpus.file(layout.EXAMPLES) for corpus in plan.trained],
        methods=list(METHODS_FILES.values()),
    output:
        page=layout.REPORT,
    log:
        "logs/report_page.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("report_page", origins=CORPUS_ORIGINS),
    shell:
        COMMAND
