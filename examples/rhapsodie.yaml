# French: the Rhapsodie treebank of Lacheret-Dujour, Kahane and Pietrandrea, and Gerdes et al., CC BY-SA 4.0. People made
# or corrected its trees, and it has a time for each word, so it needs no audio, aligner or parser.
#     snakemake --cores all --configfile examples/rhapsodie.yaml

corpora:
  rhapsodie:
    format: conllu
    # path: data/rhapsodie   # a folder of its .conllu files, in place of the download
    repository: UniversalDependencies/UD_French-Rhapsodie
    commit: e638b8136977e5ddd9c49ac0b99cc56b7216db33
    folder: not-to-release
    language: fr
    trees_by: people
    max_excluded_share: 0.15 # where speakers overlap, several words share one span of time
    estimators: [reverse]
    structures: [full]
    conditions: [pause, duration]
    group_by: [planning_type]
