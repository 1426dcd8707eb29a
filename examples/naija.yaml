# Naija (Nigerian Pidgin): the NaijaSynCor treebank of Caron et al., CC BY-SA 4.0. People made or corrected its trees,
# and its monologues have a time for each word, so it needs no audio, aligner or parser.
#     snakemake --cores all --configfile examples/naija.yaml
# The eight dialogues have interpolated times, and are left out for that reason.

corpora:
  naija:
    format: conllu
    # path: data/naija   # a folder of its .conllu files, in place of the download
    repository: UniversalDependencies/UD_Naija-NSC
    commit: be1b5101e9176a4dd8e1da47053afbccf60ae8ce
    folder: not-to-release
    language: pcm
    trees_by: people
    estimators: [reverse]
    structures: [full]
    conditions: [pause, duration]
    group_by: [speaker_sex]
