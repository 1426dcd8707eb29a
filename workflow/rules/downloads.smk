# The only rules that use the network. They run on the submitting machine, and only another version repeats one.


rule download_archive:
    """A subset of a corpus, checked against its MD5, or a repository at one commit."""
    output:
        folder=directory(layout.ARCHIVE),
    log:
        "logs/download/{format}/{subset}.log",
    wildcard_constraints:
        format=any_of(FORMATS),
        subset=r"\w[\w.-]*",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **download("download_archive", md5=lambda w: settings.downloads.md5.get(w.subset), untracked=archive_address),
    shell:
        COMMAND


rule download_mfa_model:
    """An acoustic model or a dictionary."""
    output:
        file=layout.MFA_MODEL,
    log:
        "logs/download/mfa/{version}/{kind}/{model}.{suffix}.log",
    wildcard_constraints:
        kind="acoustic|dictionary",
        suffix="zip|dict",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **download("download_mfa_model", untracked={"url": settings.downloads.mfa}),
    shell:
        COMMAND


rule download_stanza:
    """One language's tokeniser, tagger and parser, and any encoder that they build on."""
    output:
        folder=directory(layout.STANZA_MODELS),
    log:
        "logs/download/stanza/{language}/{syntax}/{package}.log",
    wildcard_constraints:
        language=r"[\w.-]+",
        syntax="constituency|dependency",
        package=r"[\w.-]+",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **download("download_stanza", stanza=package_version("stanza"), untracked={"mirror": settings.downloads.stanza}),
    shell:
        COMMAND


rule download_text_encoder:
    """A model from the Hugging Face hub."""
    output:
        folder=directory(layout.TEXT_ENCODER),
    log:
        "logs/download/text_encoders/{model}.log",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **download("download_hub_model"),
    shell:
        COMMAND


use rule download_text_encoder as download_speech_model with:
    output:
        folder=directory(layout.SPEECH_MODEL),
    log:
        "logs/download/speech_models/{model}.log",
