# What leaves the workflow: flat tables for other programs, and the supplement.


rule exports:
    """A row for each sentence and for each word, with metadata, features and pointwise information."""
    input:
        results=lambda w: list(result_files(plan.design_of([plan[w.corpus]]))),
        kept=layout.KEPT,
        word_table=layout.WORDS,
        manifests=manifests,
    output:
        sentences=layout.EXPORT.format(corpus="{corpus}", unit="sentences"),
        words=layout.EXPORT.format(corpus="{corpus}", unit="words"),
    log:
        "logs/{corpus}/exports.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: not corpus.is_imported),
    conda:
        "../envs/prosyntax.yaml"
    resources:
        **scaled(words, mb=(1000, 600), minutes=(10, 2)),
    params:
        **job("exports", design=lambda w: plan.design_of([plan[w.corpus]]), content=content("metadata")),
    shell:
        COMMAND


rule export_import:
    """The same for imported scores, which have no words."""
    input:
        results=lambda w: list(result_files(plan.design_of([plan[w.corpus]]))),
    output:
        sentences=layout.EXPORT.format(corpus="{corpus}", unit="sentences"),
    log:
        "logs/{corpus}/exports.log",
    wildcard_constraints:
        corpus=corpora_where(lambda corpus: corpus.is_imported),
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **job("export_import", design=lambda w: plan.design_of([plan[w.corpus]])),
    shell:
        COMMAND


rule crate:
    """An RO-Crate for a paper's supplement, with no text or audio of any corpus."""
    input:
        files=[
            *TABLE_FILES,
            layout.TABLE_SOURCES,
            layout.STUDY,
            *PAPER_TABLE_FILES,
            *METHODS_FILES.values(),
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
