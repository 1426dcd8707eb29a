"""The whole run as the rules see it: its corpora, and the design that the tables follow."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

from prosyntax.analysis.design import Design, Estimation, Measurement, Prediction, Probing
from prosyntax.config.conditions import SHUFFLED
from prosyntax.corpora.listing import Index
from prosyntax.corpora.synthetic import Synthetic
from prosyntax.errors import require_known
from prosyntax.files import layout
from prosyntax.files.schemas import FROM_SPEECH, FROM_TEXT
from prosyntax.mpm.probing.settings import mask_of
from prosyntax.mpm.settings import RANDOM
from prosyntax.planning.corpus import Corpus, is_model_name
from prosyntax.planning.estimations import studied
from prosyntax.planning.listing import own_sha256
from prosyntax.planning.probes import probing, representations_of
from prosyntax.planning.settings import CALIBRATION, Config
from prosyntax.prosody.registry import MPM
from prosyntax.report.figures.selection import figure_names


def _corpora_to_run(config: Config) -> list[str]:
    """The user's corpora if there are any, and never the built-in one along with them unasked."""
    if config.run is not None:
        for name in config.run:
            require_known("corpus in `run`:", name, config.corpora)
        return list(dict.fromkeys(config.run))
    own = [name for name in config.corpora if name != Synthetic.name]
    return [name for name in own if config.corpus(name).format.runs_unasked] if own else [Synthetic.name]


def _unshuffled_features(corpus: Corpus) -> list[str]:
    names = (name for joined in corpus.feature_sets for name in joined.split("+"))
    return [] if corpus.is_imported else [name for name in dict.fromkeys(names) if not name.startswith(SHUFFLED)]


class Plan:
    """`used` corpora are those that are `running`, and those that teach them events, are probed or are pretrained on.

    Indexing by name gives a corpus. `cores` are those that the run was started with.
    """

    def __init__(self, config: Config, cores: int | None = None) -> None:
        self.config, self.cores = config, cores
        self.running = [Corpus(name, config) for name in _corpora_to_run(config)]
        self.corpora = {corpus.name: corpus for corpus in self.running}
        teachers = [corpus.settings.events.train_on for corpus in self.running]
        tasks = {task: name for task, name in config.probing.tasks if name}
        for name in filter(None, [*teachers, *tasks.values(), *(config.mpm.pretrain_on or ())]):
            require_known("corpus", name, config.corpora)
            self.corpora.setdefault(name, Corpus(name, config))
        self.used = list(self.corpora.values())
        self.calibrating = [Corpus(CALIBRATION + name, config) for name in config.calibration.corpora]
        self.corpora |= {corpus.name: corpus for corpus in self.calibrating}
        self.trained = [corpus for corpus in self.running if not corpus.is_imported]
        self.tasks = {task: self[name] for task, name in tasks.items()}
        self.representations = representations_of(config.probing.representations if tasks else ())
        self.speech_models = [model for model in self.representations.values() if model and not is_model_name(model)]
        self.own_files = {*self.speech_models, *(path for corpus in self.used for path in corpus.own_files.values())}
        self.hashes: dict[str, str] = {}

    def __getitem__(self, name: str) -> Corpus:
        return self.corpora[name]

    def content_of(self, files: Iterable[str | None]) -> dict[str, str]:
        """Hashes of those files that are the user's own. They count by content, not by their time."""
        own = [path for path in files if path and path in self.own_files]
        self.hashes |= {path: own_sha256(path) for path in own if path not in self.hashes}
        return {path: self.hashes[path] for path in own}

    def listings(self) -> dict[str, tuple[str, Index]]:
        """Of the corpora that have been listed so far."""
        return {name: corpus.listing for name, corpus in self.corpora.items() if "listing" in vars(corpus)}

    def teacher(self, corpus: Corpus) -> Corpus | None:
        """The corpus whose labels train this one's predictors of events."""
        name = corpus.settings.events.train_on
        return self[name] if name else corpus if corpus.settings.labels else None

    def predictors(self, corpus: Corpus) -> list[str]:
        """Those that the corpus's data and its teacher's allow."""
        if not (teacher := self.teacher(corpus)):
            return []
        return [FROM_SPEECH, FROM_TEXT] if corpus.has_audio and teacher.has_audio else [FROM_TEXT]

    @cached_property
    def masks(self) -> list[str]:
        """The models that this run pretrains."""
        masks = [mask for name in self.representations if (mask := mask_of(name))]
        if any(feature.source == MPM for corpus in self.trained for feature in corpus.features.values()):
            masks.append(str(self.config.mpm.mask))
        return list(dict.fromkeys(masks))

    @cached_property
    def pretrained_on(self) -> list[Corpus]:
        names = self.config.mpm.pretrain_on or [corpus.name for corpus in self.used if corpus.has_audio]
        return [self[name] for name in sorted(names)]

    def model_of(self, representation: str) -> str | None:
        if mask := mask_of(representation):
            return layout.MPM_MODEL.format(mask=mask)
        model = self.representations.get(representation)
        return layout.SPEECH_MODEL.format(model=model) if model and is_model_name(model) else model

    def _predictions(self) -> Iterator[Prediction]:
        for corpus in self.trained:
            if corpus.settings.labels and (teacher := self.teacher(corpus)):
                own = {"corpus": corpus.name, "trained_on": teacher.name, "labels_by": corpus.settings.labels_by}
                yield from (Prediction.checked(own | {"predictor": name}) for name in self.predictors(corpus))

    def _probes(self) -> Iterator[Probing]:
        """As in the paper, the Conformer probe passes over the masks of fixed length."""
        cells = product(self.config.probing.probes, self.tasks.items(), self.representations.items())
        for probe, (task, corpus), (name, model) in cells:
            if probe == "linear" or mask_of(name) in (None, RANDOM):
                yield probing(probe, task, corpus, name, model, corpus in self.pretrained_on)

    @cached_property
    def size_matched(self) -> list[Corpus]:
        """Those whose decoders are also trained at one size. Unless it is set, those whose styles are compared."""
        if (asked := self.config.analysis.size_matched) is not None:
            return self.trained if asked and len(self.trained) > 1 else []
        styled = [corpus for corpus in self.trained if corpus.settings.style]
        return styled if len({corpus.settings.style for corpus in styled}) > 1 else []

    def design_of(self, corpora: Iterable[Corpus]) -> Design:
        own = {corpus.name: studied(corpus, corpus in self.size_matched) for corpus in corpora}
        return Design(format=layout.FORMAT_VERSION, seed=self.config.seed, corpora=own, **dict(self.config.analysis))

    @cached_property
    def calibration(self) -> Design:
        """Of the decoders. The other estimators have trials."""
        design = self.design_of(corpus for corpus in self.calibrating if corpus.decoders)
        alone = {name: own.model_copy(update={"measurements": []}) for name, own in design.corpora.items()}
        return design.model_copy(update={"corpora": alone})

    @cached_property
    def design(self) -> Design:
        more = {"events": list(self._predictions()), "reconstruction": self.masks, "probes": list(self._probes())}
        features = {corpus.name: _unshuffled_features(corpus) for corpus in self.running}
        return self.design_of(self.running).model_copy(update={"features": features, **more})

    def figures(self) -> list[str]:
        return figure_names(self.design)


def result_files(design: Design) -> Iterator[str]:
    """All that a design's tables are computed from."""
    for name, corpus in design.corpora.items():
        yield from (pattern.format(corpus=name) for pattern in (layout.COVARIATES, layout.ACCOUNT))
        runs: list[Estimation | Measurement] = [*corpus.measurements, *corpus.runs]
        if corpus.synthetic:
            yield layout.TRUTH.format(corpus=name)
        features = design.features.get(name, [])
        structures = [*(run.structure for run in runs), *(["full"] if features else [])]
        for structure in () if corpus.imported else dict.fromkeys(structures):
            yield layout.STRUCTURE.format(corpus=name, structure=structure)
        yield from (layout.FEATURE.format(corpus=name, feature=feature) for feature in features)
        yield from (layout.SURPRISAL.format(corpus=name, **run._asdict()) for run in corpus.runs)
        yield from (measurement.file(name) for measurement in corpus.measurements)
    yield from (layout.OUTCOMES.format(**vars(job)) for job in design.events)
    yield from (layout.RECONSTRUCTION.format(mask=mask) for mask in design.reconstruction)
    yield from (layout.PROBE_ANSWERS.format(**vars(job)) for job in design.probes)
