# The only rules that use the network. They run on the submitting machine.


rule download_libritts:
    """One subset, checked against its MD5. An interrupted download continues."""
    output:
        folder=directory(f"{layout.LIBRITTS}/{{subset}}"),
    log:
        "logs/download/libritts/{subset}.log",
    wildcard_constraints:
        subset=r"[\w-]+",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **download("download_libritts", lambda w: {"md5": plan.config["downloads"]["md5"][w.subset]}),
    shell:
        COMMAND


rule download_mfa_model:
    """An acoustic model or a dictionary."""
    output:
        model=layout.MFA_MODEL,
    log:
        "logs/download/mfa/{version}/{kind}/{model}.{suffix}.log",
    wildcard_constraints:
        kind="acoustic|dictionary",
        suffix="zip|dict",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **download("download_mfa_model"),
    shell:
        COMMAND


rule download_stanza:
    """The English tagger and constituency parser."""
    output:
        folder=directory(layout.STANZA_MODELS),
    log:
        "logs/download/stanza/{package}.log",
    wildcard_constraints:
        package=r"[\w.-]+",
    localrule: True
    conda:
        "../envs/prosyntax.yaml"
    params:
        **download("download_stanza", lambda w: {"for_version": package_version("stanza")}),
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


for downloaded in (corpus for corpus in plan.used if corpus.is_downloaded):

    rule:
        """Corpora already on disk are read before the jobs are planned; this one is not there yet."""
        name:
            f"read_{downloaded.name.replace('-', '_')}"
        input:
            subsets=[f"{layout.LIBRITTS}/{subset}" for subset in downloaded.settings["subsets"]],
        output:
            manifests=[downloaded.file(layout.MANIFEST, shard=shard) for shard in downloaded.shards],
        log:
            f"logs/{downloaded.name}/read.log",
        localrule: True
        conda:
            "../envs/prosyntax.yaml"
        params:
            **job("read", download_reader(downloaded)),
        shell:
            COMMAND
