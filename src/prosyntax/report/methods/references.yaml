# The works that the methods may cite, by their BibTeX keys. Besides `type`, an entry has BibTeX's own fields.
# `corpus` names the format, or the start of the download's folder, whose use cites the entry.

prosyntax:
  type: misc
  author: ["{The prosyntax authors}"]
  title: "{prosyntax}: A {Snakemake} Workflow That Measures How Much Prosody Tells about Syntax"
min2026:
  type: misc
  author: ["Min, Junghyun", "Warstadt, Alex", "Regev, Tamar I.", "Pimentel, Tiago", "Wilcox, Ethan Gotlieb"]
  title: Using Prosody to Predict Syntactic Structure
  year: 2026
  howpublished: arXiv:2608.30260
wallbridge2025:
  type: inproceedings
  author: [Wallbridge, others]
  title: "Prosodic Structure Beyond Lexical Content: A Study of Self-Supervised Learning"
  booktitle: Proceedings of Interspeech
  year: 2025
  note: arXiv:2506.02584

molder2021:
  type: article
  author: ["Mölder, F.", "Jablonski, K. P.", "Letcher, B.", others]
  title: Sustainable Data Analysis with {Snakemake}
  journal: F1000Research
  volume: 10
  pages: 33
  year: 2021
  doi: 10.12688/f1000research.29032.2
mcauliffe2017:
  type: inproceedings
  author: ["McAuliffe, Michael", "Socolof, Michaela", "Mihuc, Sarah", "Wagner, Michael", "Sonderegger, Morgan"]
  title: "{Montreal Forced Aligner}: Trainable Text-Speech Alignment Using {Kaldi}"
  booktitle: Proceedings of Interspeech
  pages: 498--502
  year: 2017
  doi: 10.21437/Interspeech.2017-1386
qi2020:
  type: inproceedings
  author: ["Qi, Peng", "Zhang, Yuhao", "Zhang, Yuhui", "Bolton, Jason", "Manning, Christopher D."]
  title: "{Stanza}: A {Python} Natural Language Processing Toolkit for Many Human Languages"
  booktitle: "Proceedings of the 58th Annual Meeting of the Association for Computational Linguistics: System Demonstrations"
  pages: 101--108
  year: 2020
raffel2020:
  type: article
  author: ["Raffel, C.", "Shazeer, N.", "Roberts, A.", "Lee, K.", "Narang, S.", "Matena, M.", "Zhou, Y.", "Li, W.", "Liu, P. J."]
  title: Exploring the Limits of Transfer Learning with a Unified Text-to-Text Transformer
  journal: Journal of Machine Learning Research
  volume: 21
  number: 140
  pages: 1--67
  year: 2020
morise2016:
  type: article
  author: ["Morise, M.", "Yokomori, F.", "Ozawa, K."]
  title: "{WORLD}: A Vocoder-Based High-Quality Speech Synthesis System for Real-Time Applications"
  journal: IEICE Transactions on Information and Systems
  volume: E99-D
  number: 7
  pages: 1877--1884
  year: 2016
  doi: 10.1587/transinf.2015EDP7457
jadoul2018:
  type: article
  author: ["Jadoul, Y.", "Thompson, B.", "de Boer, B."]
  title: "Introducing {Parselmouth}: A {Python} Interface to {Praat}"
  journal: Journal of Phonetics
  volume: 71
  pages: 1--15
  year: 2018
  doi: 10.1016/j.wocn.2018.07.001
baayen1995:
  type: misc
  author: ["Baayen, R. H.", "Piepenbrock, R.", "Gulikers, L."]
  title: The {CELEX2} Lexical Database (Release 2)
  howpublished: Linguistic Data Consortium, LDC96L14
  year: 1995

suni2017:
  type: article
  author: ["Suni, A.", "Šimko, J.", "Aalto, D.", "Vainio, M."]
  title: Hierarchical Representation and Estimation of Prosody Using Continuous Wavelet Transform
  journal: Computer Speech \& Language
  volume: 45
  pages: 123--136
  year: 2017
  doi: 10.1016/j.csl.2016.11.001
taylor2000:
  type: article
  author: ["Taylor, Paul"]
  title: Analysis and Synthesis of Intonation Using the {Tilt} Model
  journal: Journal of the Acoustical Society of America
  volume: 107
  number: 3
  year: 2000
hirst1993:
  type: article
  author: ["Hirst, Daniel", "Espesser, Robert"]
  title: Automatic Modelling of Fundamental Frequency Using a Quadratic Spline Function
  journal: Travaux de l'Institut de Phonétique d'Aix
  volume: 15
  year: 1993
barnes2012:
  type: article
  author: ["Barnes, Jonathan", "Veilleux, Nanette", "Brugos, Alejna", "Shattuck-Hufnagel, Stefanie"]
  title: "Tonal Center of Gravity: A Global Approach to Tonal Implementation in a Level-Based Intonational Phonology"
  journal: Laboratory Phonology
  volume: 3
  number: 2
  pages: 337--383
  year: 2012
nivre2005:
  type: inproceedings
  author: ["Nivre, J.", "Nilsson, J."]
  title: Pseudo-Projective Dependency Parsing
  booktitle: Proceedings of the 43rd Annual Meeting of the Association for Computational Linguistics
  pages: 99--106
  year: 2005
satterthwaite1946:
  type: article
  author: ["Satterthwaite, F. E."]
  title: An Approximate Distribution of Estimates of Variance Components
  journal: Biometrics Bulletin
  volume: 2
  number: 6
  pages: 110--114
  year: 1946
  doi: 10.2307/3002019
holm1979:
  type: article
  author: ["Holm, Sture"]
  title: A Simple Sequentially Rejective Multiple Test Procedure
  journal: Scandinavian Journal of Statistics
  volume: 6
  number: 2
  pages: 65--70
  year: 1979

zen2019:
  corpus: libritts
  type: inproceedings
  author: ["Zen, Heiga", "Dang, Viet", "Clark, Rob", "Zhang, Yu", "Weiss, Ron J.", "Jia, Ye", "Chen, Zhifeng", "Wu, Yonghui"]
  title: "{LibriTTS}: A Corpus Derived from {LibriSpeech} for Text-to-Speech"
  booktitle: Proceedings of Interspeech
  pages: 1526--1530
  year: 2019
  doi: 10.21437/Interspeech.2019-2441
reece2023:
  corpus: candor
  type: article
  author: ["Reece, Andrew", "Cooney, Gus", "Bull, Peter", "Chung, Christine", "Dawson, Bryn", "Fitzpatrick, Casey",
           "Glazer, Tamara", "Knox, Dean", "Liebscher, Alex", "Marin, Sebastian"]
  title: "The {CANDOR} Corpus: Insights from a Large Multimodal Dataset of Naturalistic Conversation"
  journal: Science Advances
  volume: 9
  number: 13
  pages: eadf3197
  year: 2023
  doi: 10.1126/sciadv.adf3197
caron2019:
  corpus: UD_Naija-NSC
  type: inproceedings
  author: ["Caron, Bernard", "Courtin, Marine", "Gerdes, Kim", "Kahane, Sylvain"]
  title: A Surface-Syntactic {UD} Treebank for {Naija}
  booktitle: Proceedings of the 18th International Workshop on Treebanks and Linguistic Theories
  pages: 13--24
  year: 2019
lacheret2014:
  corpus: UD_French-Rhapsodie
  type: inproceedings
  author: ["Lacheret, A.", "Kahane, S.", "Beliao, J.", "Dister, A.", "Gerdes, K.", "Goldman, J.-P.", "Obin, N.",
           "Pietrandrea, P.", "Tchobanov, A."]
  title: "{Rhapsodie}: A Prosodic-Syntactic Treebank for Spoken {French}"
  booktitle: Proceedings of LREC
  year: 2014
