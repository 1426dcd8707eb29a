# What an estimator is given: the input and parameter functions of reverse.smk and train.smk.


def condition(w):
    """A base model has a `context` in place of a `condition`."""
    return Condition.parse(w.get("condition") or w.context)


def with_prosody(contexts):
    found = {Condition.parse(name) for corpus in plan.corpora.values() for name in corpus.conditions + corpus.auxiliary}
    return any_of(sorted(own.name for own in found if own.context in contexts and own.features))


def decoder(w):
    own = plan[w.corpus].decoder(w.estimator)
    return own if condition(w).context in TEXTS else own.without_text()


def prosody(w):
    return expand(layout.FEATURE, corpus=w.corpus, feature=condition(w).features)


def estimate(w):
    return plan[w.corpus].pointwise_estimators[split_variant(w.estimator)[0]].estimate


def controls(w):
    return plan[w.corpus].controls(w.condition, w.get("by"))


def control_values(w):
    return expand(
        layout.FEATURE, corpus=w.corpus, feature=[name for name in controls(w) if name not in (WORD, PUNCTUATION)]
    )


def context_words(w):
    return layout.CONTEXT.format(corpus=w.corpus, context=condition(w).context)


def trained_encoder(w):
    return given("text_encoder")(w) if decoder(w).trains_encoder(condition(w).context in TEXTS) else []


def frozen_text(w):
    """The states of a pretrained encoder that is not trained further."""
    is_frozen = condition(w).context in TEXTS and given("text_encoder")(w) and not trained_encoder(w)
    return layout.TEXT_STATES.format(corpus=w.corpus, context=condition(w).context) if is_frozen else []


def base_model(w):
    return layout.BASE_MODEL.format(context=condition(w).context, **w) if decoder(w).nested else []


def training_share(w):
    return SHARES.get(split_variant(w.estimator)[1], 1)


def size_peers(w):
    peers = plan.size_matched if split_variant(w.estimator)[1] == MATCHED else []
    return [peer.file(layout.FOLDS) for peer in peers if peer.name != w.corpus]


def training_gpu_slots(w):
    """A pretrained model needs a whole card, and so does over a gigabyte of encoded text."""
    return SLOTS_PER_GPU if trained_encoder(w) or (frozen_text(w) and words(w) > 700_000) else 1


def training_threads(w):
    return requests.threads(8)(w) if trained_encoder(w) else 1


def training_needs(pack):
    """Training a pretrained model takes far more memory and time than a small network does."""

    def minutes(small, pretrained):
        return lambda w: (60, pretrained * training_share(w)) if trained_encoder(w) else (10, small * training_share(w))

    return scaled(
        words,
        mb=lambda w: (12_000, 1000) if trained_encoder(w) else (3000, 2000),
        minutes=minutes(small=15, pretrained=100_000),
        gpu_minutes=minutes(small=2, pretrained=400),
        gpu_slots=training_gpu_slots,
        pack=pack,
    )


def fold_scores(w):
    own = plan[w.corpus].settings
    return expand(layout.FOLD_SCORES, repeat=range(own.repeats), fold=range(own.folds), **w)
