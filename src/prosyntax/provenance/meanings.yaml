# What each number of each result table means, for `explain` and the report.
#
# {column} is that cell of the row, in plain words; {column:kind} words it as a cell of another column would be.
# <phrase> is one of the `phrases`. A table's own phrases and columns replace the shared ones, and each entry of `when`
# replaces phrases in the rows that have its `cells`.
#
#   label      the column's heading
#   says       what the number is
#   how        how it was computed
#   formula    the same, in symbols
#   rests_on   `estimate` (the default), `baseline` (also a decoder's entropy), `truth`, `words` or `citation`
#   by_fold    whether it is the mean over the whole corpus, so that the folds' means add up to it

phrases:
  beyond: ", beyond {given}"
  about: about {structure}<beyond>
  tells: what {feature} tells <about>
  where: the corpus {corpus}
  quantity: <tells>, in <where>
  per_sentence: >-
    Two models predict each word's prosody in held-out sentences, and only one of them knows the tree. A sentence's
    information is how much better that one does, corrected for the cost of learning from this much data.
  symbols: log p(prosody | tree, given) − log p(prosody | given) + the cost of learning
  spread: >-
    leaving out one cluster of sentences at a time (a jackknife). A cluster is a speaker, where there are enough
  learning: ". The doubt that learning leaves is added"
  interval: The variance of sampling comes from <spread><learning>.
  unit: nats per sentence

when:
  - cells: {measures: recovered}
    phrases:
      tells: what {estimator} recovered from {feature} <about>
      per_sentence: >-
        A decoder predicts the tree of each held-out sentence without {feature}, and then with it. The fall in its
        surprisal is what it recovered from this much data, which can lie below or above the information.
      symbols: surprisal(tree | given) − surprisal(tree | given, feature)
  - cells: {given: none}
    phrases: {beyond: ", with nothing held fixed"}
  - cells: {format: "1"}
    phrases: {spread: resampling clusters of sentences (a bootstrap)}

columns:
  n: {label: Sentences, says: "The number of sentences in <where>."}
  speakers: {label: Speakers, says: "The number of speakers in <where>."}
  nats:
    label: Nats
    says: This is <quantity>, in <unit>.
    how: <per_sentence> The number is the mean over those {n} sentences.
    formula: mean of [<symbols>]
  ci_low:
    label: 95% low
    says: The lower limit of the 95% interval on <quantity>. The interval runs from {ci_low} to {ci_high}.
    how: <interval>
    formula: estimate − t × standard error, with Satterthwaite's degrees of freedom
  ci_high:
    label: 95% high
    says: The upper limit of the 95% interval on <quantity>. The interval runs from {ci_low} to {ci_high}.
    how: <interval>
    formula: estimate + t × standard error, with Satterthwaite's degrees of freedom
  p_cluster:
    label: p
    says: >-
      This p-value is about <quantity>. It is the chance of an estimate so far from zero, if the truth were zero. It is
      not adjusted for the other tests.
    how: It matches the 95% interval. <interval>
    formula: two-sided t test of estimate / standard error
  nats_per_word:
    label: Nats per word
    says: This is <quantity>, for each spoken word.
    how: The {nats} nats per sentence are divided by the mean number of words in those sentences.
    formula: nats per sentence / words per sentence
  uncertainty_coefficient:
    label: Share of uncertainty
    says: This is <quantity>, as a share of the uncertainty that is left about {structure} without {feature}.
    how: >-
      The {nats} nats per sentence are divided by a decoder's mean surprisal of the same sentences. That is too high by
      what the decoder has not learned, which makes the share too low.
    formula: nats / H(tree | given)
    rests_on: baseline

tables:
  information:
    about: >-
      What each feature tells about each structure, beyond what is given. Quote the rows of the estimator reverse; the
      others are what a decoder recovered.
    columns:
      nats:
        label: Nats
        says: This is <quantity>, in <unit>.
        how: <per_sentence> The number is the mean over all {n} sentences.
        formula: mean of [<symbols>]
        by_fold: true
      uncertainty_low:
        label: Share, low
        says: >-
          The lower limit of the 95% interval on the share of the uncertainty that {feature} removes <about>, in <where>.
          The share is {uncertainty_coefficient}.
        how: &ratio The interval is that of a ratio of two means, by the delta method. <interval>
        rests_on: baseline
      uncertainty_high:
        label: Share, high
        says: >-
          The upper limit of the 95% interval on the share of the uncertainty that {feature} removes <about>, in <where>.
          The share is {uncertainty_coefficient}.
        how: *ratio
        rests_on: baseline
      p_wilcoxon:
        label: p, Wilcoxon
        says: The p-value of Wilcoxon's test that {feature} lowers the decoder's surprisal as often and as far as it raises it.
        how: >-
          It is the test of Min et al. (2026). It takes the {n} sentences of <where> as independent, which they are not,
          so it is far too small. Quote the clustered p.
        formula: two-sided signed-rank test of the sentences' differences in surprisal
      rank_biserial:
        label: Rank-biserial
        says: >-
          The effect size of Wilcoxon's test, in <where>. It is 1 if {feature} helps the decoder with every sentence,
          and −1 if with none.
        formula: (sum of positive ranks − sum of negative ranks) / sum of all ranks
      true_nats:
        label: True value
        says: The exact value of what {feature} tells <about>, in the synthetic corpus {corpus}.
        how: &bayes Bayes' rule over all the trees of the grammar gives each sentence's exact surprisal. No model is fitted.
        rests_on: truth

  shares:
    about: How each feature's information divides into sentence length, word identity and the rest.
    phrases: {derived: <per_sentence>, beyond: ", beyond sentence length"}
    when:
      - cells: {part: length}
        phrases:
          quantity: what {feature} tells about {structure} by giving away the number of words, in <where>
          derived: >-
            There is one value for each word, so even noise tells the length. This is the entropy of the number of words,
            or for a decoder what it recovered from that number.
          symbols: I(S;N)
      - cells: {part: word}
        phrases:
          quantity: the part of what {feature} tells about {structure} that word identity would also tell, in <where>
          derived: >-
            It is the information beyond length, less that beyond word identity too. It is negative where {feature} tells
            more once the word is known.
          symbols: I(S;P|N) − I(S;P|N,word)
      - cells: {part: rest}
        phrases: {beyond: ", beyond sentence length and word identity", symbols: "I(S;P|N,word)"}
      - cells: {part: word_and_rest}
        phrases: {symbols: I(S;P|N)}
    columns:
      nats: {label: Nats, says: "This is <quantity>, in <unit>.", how: <derived>, formula: <symbols>}

  boundaries:
    about: >-
      Each feature's mean before each kind of boundary. Strength counts the phrases that end with the word, and kind is
      the label of the largest.
    phrases:
      quantity: the mean of {feature} over <where>
      learning: ""
    when:
      - cells: {by: strength}
        phrases: {where: "the words of {corpus} at which {category} phrases end within the sentence"}
      - cells: {by: strength, category: end}
        phrases: {where: "the last words of the sentences of {corpus}"}
      - cells: {by: kind}
        phrases: {where: "the words of {corpus} at which the largest phrase that ends has the label {category}"}
    columns:
      words: {label: Words, says: "This counts <where>, if they have a value of {feature}."}
      mean:
        label: Mean
        says: This is <quantity>.
        how: >-
          It is the plain mean over {words} words. No model is fitted, and nothing is held fixed: which words stand
          before such a boundary counts too.
      unit: {label: Unit, says: The unit of the mean.}

  groups:
    about: The information within each group, from models that were fitted to that group alone.
    phrases: {where: "the part of {corpus} whose {by} is {group}"}

  contrasts:
    about: Each two groups, features and corpora, with every sentence length weighted alike on both sides.
    phrases:
      where: the comparison of {first} with {second}
      one: <tells>, where {by} is {first} in {corpus}
      other: <tells>, where {by} is {second} in {corpus}
      quantity: the difference between {by} {first} and {second} in {corpus}, in <tells>
      matching: >-
        Each sentence length has the same weight on both sides, so the figure can differ from that of all the side's
        sentences.
    when:
      - cells: {corpus: ""}
        phrases:
          one: <tells>, in {first}
          other: <tells>, in {second}
          quantity: the difference between the corpora {first} and {second}, in <tells>
      - cells: {feature: ""}
        phrases:
          where: the corpus {corpus}
          one: what {first:feature} tells <about>, in {corpus}
          other: what {second:feature} tells <about>, in {corpus}
          quantity: the difference between what {first:feature} and {second:feature} tell <about>, in {corpus}
          matching: Both features are measured on the same sentences.
    columns:
      n: {label: Sentences, says: "The number of sentences on each side of <where>.", how: <matching>}
      first_nats: {label: "First, nats", says: "This is <one>, in <unit>.", how: <per_sentence> <matching>}
      second_nats: {label: "Second, nats", says: "This is <other>, in <unit>.", how: <per_sentence> <matching>}
      difference:
        label: Difference
        says: This is <quantity>, in <unit>. It is the first's {first_nats} less the second's {second_nats}.
        how: <matching>
        formula: first − second
      p_adjusted:
        label: p, adjusted
        says: This p-value is about <quantity>. It tests that against zero, allowing for all the other comparisons.
        how: The unadjusted p-value, {p_cluster}, is raised by Holm's method, over all the tests in the table of differences.
        formula: the k-th smallest of m p-values × (m − k + 1), and no less than any smaller one's

  entropy:
    about: How uncertain a decoder is about the structure, given each condition. It is too high by what it has not learned.
    phrases: {quantity: "the uncertainty of {estimator} about {structure} when it is given {condition}, in <where>"}
    columns:
      nats:
        label: Nats
        says: This is <quantity>, in <unit>.
        how: >-
          It is the mean surprisal of {n} held-out sentences. It lies above the true entropy by what the decoder has not
          learned.
        formula: mean of −log p(tree | condition)
        by_fold: true
      true_nats:
        label: True value
        says: The exact uncertainty about {structure} given {condition}, in the synthetic corpus {corpus}.
        how: *bayes
        rests_on: truth

  corpus_statistics:
    about: Counts, and means over the sentences that were kept.
    columns:
      style: {label: Style, says: The style that the configuration gives the corpus.}
      sentences: {label: Sentences, says: "The number of sentences of {corpus} that were kept and analysed."}
      left_out:
        label: Left out
        says: The number of sentences or recordings of {corpus} that were left out.
        how: Each is listed with its reason in corpora/{corpus}/excluded.csv.
        formula: input − kept
      grouping: {label: Clustered by, says: What folds and intervals are grouped by.}
      groups:
        label: Clusters
        says: The number of clusters of sentences in {corpus} that the intervals rest on. They are grouped by {grouping}.
      words: {label: Words, says: "The mean number of spoken words in the {sentences} sentences of {corpus}."}
      full_tokens:
        label: Tokens, full
        says: The mean number of tokens in a written tree of {corpus}, counted as Min et al. (2026) do.
        formula: tags + 3 × phrases
      brackets_tokens:
        label: Tokens, brackets
        says: The mean number of brackets in a tree of {corpus}.
        formula: 2 × phrases
      depth: {label: Depth, says: "The mean depth of the trees of {corpus}."}
      disfluent_share:
        label: Disfluent
        says: The share of the sentences of {corpus} that have a filled pause, or the same word twice in a row.

  left_out:
    about: What was left out of each corpus, and why.
    columns:
      count:
        label: Count
        says: "The number of sentences or recordings of {corpus} that were left out for this reason: {reason}."
        how: &listing Each is listed in corpora/{corpus}/excluded.csv.
      stage_count:
        label: All of that stage
        says: The number of sentences or recordings of {corpus} that were left out {stage}.
        how: *listing

  examples:
    columns:
      word_nats:
        label: Nats at this word
        says: This word's part of <quantity>. Below zero, the prosody misled.
        how: <per_sentence> One word's value is noisy, and has no interval.
        formula: <symbols>, at this word
      sentence_nats:
        label: Nats in this sentence
        says: This sentence's part of <quantity>. It is the sum over its words.
        how: <per_sentence> It is an extreme, and has no interval.
      nats_per_word:
        label: Nats per word
        says: This is <quantity>, on average over all its words. The table of information has its interval per sentence.
        how: <per_sentence>
      prosody:
        label: Measured
        says: A measurement of this word in {corpus}, as named at the start of its line. No estimator has a part in it.
        how: Every word's times and prosody are in corpora/{corpus}/words.parquet.
        rests_on: words

  structure_share:
    about: How much of what a feature tells about the whole tree is about a poorer structure.
    phrases:
      quantity: the share of what {feature} tells about the whole tree that is <about>, in <where>
      interval: The interval is that of a ratio of two means, by the delta method. The variance of sampling comes from <spread><learning>.
    columns:
      nats: {label: Nats, says: "This is <tells>, in <where>, in <unit>.", how: <per_sentence>}
      full_nats:
        label: Whole tree, nats
        says: The same figure for the whole tree in place of {structure}, from {feature} in <where>, in <unit>.
        how: <per_sentence>
      share: {label: Share, says: This is <quantity>., formula: "{nats} / {full_nats}"}

  redundancy:
    about: What two features both tell. It is negative where they tell more together than apart.
    phrases: {quantity: "what both parts of {feature} tell <about>, in <where>"}
    columns:
      nats:
        label: Nats
        says: This is <quantity>, in <unit>. It is negative where they tell more together than apart.
        how: It is what each tells alone, added up, less what they tell together. <per_sentence>
        formula: I(S;A|given) + I(S;B|given) − I(S;A,B|given)

  correlations:
    about: Whether longer or deeper sentences carry more information.
    phrases:
      quantity: the correlation of {against} with <tells>, over the sentences of {corpus}
      learning: ""
    columns:
      r: {label: r, says: This is <quantity>., how: <per_sentence>, formula: Pearson's r}
      p_pearson:
        label: p, Pearson
        says: This is the usual p-value of <quantity>.
        how: It takes sentences as independent, as Min et al. (2026) do, and so is too small. Quote the clustered p.

  pointwise_bins:
    about: The information in the sentences of each length, and of each depth.
    phrases: {where: "the part of {corpus} whose {against} is {value}"}

  style_matching:
    about: A spontaneous corpus less a planned one, with equally many sentences of each length from both.
    phrases:
      quantity: the difference between the spontaneous {corpus} and the planned {planned}, in <tells>
      matching: Equally many sentences of each length are drawn from both corpora, many times over.
    columns:
      n: {label: Sentences, says: "The number of sentences in each draw from {corpus}, and from {planned}.", how: <matching>}
      spontaneous_nats:
        label: Spontaneous, nats
        says: This is <tells>, in the spontaneous corpus {corpus} at matched lengths, in <unit>.
        how: <per_sentence> <matching>
      planned_nats:
        label: Planned, nats
        says: This is <tells>, in the planned corpus {planned} at matched lengths, in <unit>.
        how: <per_sentence> <matching>
      difference:
        label: Difference
        says: This is <quantity>, in <unit>. It is {spontaneous_nats} less {planned_nats}.
        how: <matching>
        formula: spontaneous − planned
      resample_sd:
        label: SD over draws
        says: How much <quantity>, varies with the draw of sentences. It is no standard error, and leaves out the speakers.
        how: <matching>

  disfluency:
    about: The information in fluent and in disfluent sentences, as found and with their lengths matched.
    phrases:
      subset: the {subset} sentences of {corpus}
      matched: ""
      where: <subset><matched>
      counted: A sentence is disfluent if it has a filled pause, or the same word twice in a row.
    when:
      - cells: {subset: all}
        phrases: {subset: "the fluent and disfluent sentences of {corpus} together"}
      - cells: {matched_on: length}
        phrases: {matched: ", drawn so that fluent and disfluent ones are equally long"}
    columns:
      n: {label: Sentences, says: This counts <where>., how: <counted>}
      words: {label: Words, says: The mean number of spoken words in <where>., how: <counted>}
      nats:
        label: Nats
        says: This is <quantity>, in <unit>.
        how: <per_sentence> The models are the whole corpus's, and the mean is over these {n} sentences alone. <counted>
        formula: mean over the subset of [<symbols>]

  disfluency_regression:
    about: Whether disfluency explains a sentence's information, once its length is known.
    phrases:
      outcome: <tells>, over the sentences of {corpus}
      quantity: the effect of disfluency at equal length on <outcome>
      fit: Each sentence's information is regressed on its length and on whether it is disfluent, by least squares.
      errors: <fit> The errors are clustered as the folds are.
    columns:
      r2_length: {label: "R², length", says: "The share of the variance in <outcome>, that length explains."}
      r2_length_fluency:
        label: R², with fluency
        says: The share of the variance in <outcome>, that length and disfluency explain together.
        how: <fit>
      delta_r2:
        label: Gain in R²
        says: The share of the variance in <outcome>, that disfluency explains beyond length.
        formula: "{r2_length_fluency} − {r2_length}"
      length_slope: {label: Per word, says: "The nats that each further word adds to <outcome>.", how: <fit>}
      length_se: {label: "Per word, SE", says: "The standard error of the {length_slope} nats that a word adds.", how: <errors>}
      disfluent_nats: {label: Disfluent, says: "This is <quantity>, in <unit>.", how: <fit>}
      disfluent_se: {label: "Disfluent, SE", says: The standard error of <quantity>., how: <errors>}
      p_cluster:
        label: p
        says: This p-value is about <quantity>. It tests that against zero, and is not adjusted for the other tests.
        how: <errors>
        formula: two-sided t test of {disfluent_nats} / {disfluent_se}

  location:
    about: Where in the sentence and in the tree the information lies.
    phrases: {quantity: "the part of <tells> that lies at the {by} {category}, in <where>"}
    columns:
      nats:
        label: Nats
        says: This is <quantity>, in <unit>.
        how: <per_sentence> The parts of one way of summing add up to the whole.
      words: {label: Words, says: "The number of words of {corpus} at position {category}."}
      nats_per_word:
        label: Nats per word
        says: This is <quantity>, for each word that stands there.
        formula: "{nats} × {n} sentences / {words} words"

  learning_curve:
    about: The same estimates from less training data. If they still grow, more data would find more.
    phrases: {quantity: "<tells>, in <where>, when every model learns from a share of {training_share} of its training data"}
    columns:
      entropy_nats:
        label: Entropy
        says: The uncertainty of {estimator} about {structure} given {feature}, with that much training data, in <unit>.

  leakage:
    about: The probability that a decoder spends on what is no tree.
    phrases: {decoder: "{estimator}, given {condition} in {corpus},"}
    columns:
      illegal_mass: {label: Illegal, says: "The mean probability that <decoder> gives at each step to tokens that no tree has."}
      ill_formed_mass:
        label: Ill-formed
        says: The mean probability that <decoder> gives at each step to symbols that cannot stand there.
      inflation_nats:
        label: Inflation, nats
        says: By how much that lost probability raises the surprisal of <decoder> in <unit>.
        formula: mean over sentences of the sum of −log(1 − leak)

  events:
    about: How well each prosodic event is predicted for held-out speakers.
    phrases:
      where: the labelled words of {corpus} that were scored for {event}
      quantity: the share of <where> that the predictor “{predictor}” gets right
      f1: the F1 score of the predictor “{predictor}” for {event} in {corpus}
      interval: &bootstrap The variance comes from resampling the speakers (a bootstrap).
    columns:
      trained_on: {label: Trained on, says: The corpus whose labels taught the predictor.}
      n: {label: Words, says: This counts <where>., how: "For a boundary, a sentence's last word is not scored."}
      accuracy: {label: Accuracy, says: This is <quantity>., how: No word is predicted by a model that has met its speaker.}
      ci_low: &low
        label: 95% low
        says: The lower limit of the 95% interval on <quantity>. The interval runs from {ci_low} to {ci_high}.
        how: <interval>
      ci_high: &high
        label: 95% high
        says: The upper limit of the 95% interval on <quantity>. The interval runs from {ci_low} to {ci_high}.
        how: <interval>
      f1:
        label: F1
        says: This is <f1>. For an event with types, it is the mean over the types.
        formula: 2 × precision × recall / (precision + recall)
      f1_low: {label: "F1, low", says: The lower limit of the 95% interval on <f1>., how: <interval>}
      f1_high: {label: "F1, high", says: The upper limit of the 95% interval on <f1>., how: <interval>}
      majority_accuracy: {label: Majority, says: The share of <where> that always guessing the commonest label gets right.}

  reconstruction:
    about: How well the Masked Prosody Model predicts the frames that are hidden from it.
    phrases:
      where: the masked frames of {stream} of held-out speakers, with the mask {mask}
      quantity: the mean surprisal of the predictor “{predictor}” over <where>
      interval: *bootstrap
    columns:
      n: {label: Frames, says: This counts <where>.}
      nats: {label: Nats, says: "This is <quantity>, in nats per frame.", formula: mean of −log p(code)}
      ci_low: *low
      ci_high: *high
      accuracy: {label: Accuracy, says: "The share of <where>, whose code the predictor “{predictor}” gets right."}

  probes:
    about: How well a probe reads each task off each representation, for held-out speakers.
    phrases:
      where: the task {task} on {corpus}
      quantity: the {metric} of a {probe} probe of {representation}, in <where>
      interval: *bootstrap
    columns:
      n: {label: Items, says: The number of words or utterances that were scored in <where>.}
      value: {label: Value, says: This is <quantity>., how: No item is scored by a probe that has met its speaker.}
      ci_low: *low
      ci_high: *high
      published:
        label: Published
        says: The {metric} that Wallbridge et al. (2025) print in their Table 1 for this probe, on {published_corpus}.
        how: &cited It is cited. Nothing in this run computed it.
        rests_on: citation
      published_corpus: {label: Their corpus, says: The corpus of the published figure.}

  published:
    about: This run's figures beside those of Min et al. (2026), whose corpora and models differ.
    columns:
      this_run: {label: This run, says: "A copy of the cell {column} in the table {table}, for {corpus}."}
      published:
        label: Published
        says: The figure printed in {published_in}, for their corpus {published_corpus}.
        how: *cited
        rests_on: citation
      published_corpus: {label: Their corpus, says: The corpus of the published figure.}
      published_in: {label: Printed in, says: Where the figure is printed.}
