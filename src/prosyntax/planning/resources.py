"""What each job asks for: threads, memory, time, a GPU and a partition, alone or packed with others."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar

from prosyntax.errors import WrongBuild
from prosyntax.planning.site import Site
from prosyntax.provenance.gpus import SLOTS_PER_GPU, WRONG_BUILD_NOTE

_PACK_MINUTES, _SMALLEST_PACK = 240, 4

_Value = TypeVar("_Value")
OfJob: TypeAlias = _Value | Callable[[Any], _Value]
"""A value, or a function of the job's wildcards."""
Need = tuple[float, float]
"""A fixed part, and a part per million words."""


def _for(wildcards: Any, value: Any) -> Any:
    return value(wildcards) if callable(value) else value


@dataclass(frozen=True)
class _Cost:
    """The arguments of `Requests.scaled`."""

    words: Callable[[Any], int]
    mb: OfJob[Need]
    minutes: OfJob[Need]
    gpu_minutes: OfJob[Need | None]
    gpu_slots: OfJob[int]
    pack: str | None


@dataclass(frozen=True)
class _Request:
    """Of one job's first attempt."""

    mb: float
    minutes: int
    has_gpu: bool
    gpu_slots: int
    pack_size: int


class Requests:
    """The answers for Snakemake's `workflow`. A submitted job works them out again, and must come to the same.

    So `cores` are those that the run was started with, and not the node's.
    """

    def __init__(self, workflow: Any, gpus_per_job: int, cores: int | None) -> None:
        self.workflow, self.gpus_per_job, self.cores = workflow, gpus_per_job, cores or sys.maxsize
        self.site = Site.of(workflow.resource_settings.default_resources)
        self._packs: dict[str, _Cost] = {}

    @property
    def _on_cluster(self) -> bool:
        """Snakemake knows its executor only after it has read the rules. A dry run tells by the profile's `jobs`."""
        workflow = self.workflow
        return bool(workflow.remote_exec or workflow.non_local_exec or (workflow.dryrun and workflow.nodes))

    def threads(self, most: int, jobs: OfJob[int] = 1) -> Callable[[Any], int]:
        """On one machine, so many `jobs` share its cores. On a cluster each has its own."""

        def count(wildcards: Any) -> int:
            sharing = 1 if self._on_cluster else max(1, _for(wildcards, jobs))
            return min(most, max(1, self.cores // sharing))

        return count

    def scaled(
        self,
        words: Callable[[Any], int],
        mb: OfJob[Need],
        minutes: OfJob[Need],
        gpu_minutes: OfJob[Need | None] = None,
        gpu_slots: OfJob[int] = SLOTS_PER_GPU,
        pack: str | None = None,
    ) -> dict[str, Callable[..., Any]]:
        """A rule's resources. Memory and time grow with the words, and double on each retry.

        `minutes` are on a CPU. A job that can use a GPU has `gpu_minutes` too, and takes `gpu_slots` of a shared one.
        `pack` starts the names of the rules that use these resources, and they have `group: packed(pack)`.
        """
        request = partial(self._request, cost := _Cost(words, mb, minutes, gpu_minutes, gpu_slots, pack))

        def runtime(wildcards: Any, attempt: int) -> int:
            self._stop_retries_in_vain(attempt)
            own = request(wildcards)
            return min(own.minutes << (attempt - 1), self.site.max_minutes // own.pack_size)

        def placed(name: str) -> Callable[[Any], str | None]:
            return lambda wildcards: (self.site.gpu if request(wildcards).has_gpu else self.site.cpu).get(name)

        resources: dict[str, Callable[..., Any]] = {
            "mem_mb": lambda wildcards, attempt: round(request(wildcards).mb * 2 ** (attempt - 1)),
            "runtime": runtime,
        }
        if gpu_minutes is not None:
            resources["gpu"] = lambda wildcards: int(request(wildcards).has_gpu)
            resources["gpu_slots"] = lambda wildcards: request(wildcards).gpu_slots
            resources |= {name: placed(name) for name, _ in self.site.gpu.items() - self.site.cpu.items()}
        if pack:
            resources["packed"] = lambda wildcards: int(request(wildcards).pack_size > 1)
            self._packs[pack] = cost
        return resources

    def packed(self, pack: str) -> Callable[[Any], str | None]:
        """A rule's group. Small jobs of one corpus and size run one after another, in one allocation."""

        def group(wildcards: Any) -> str | None:
            own = self._request(self._packs[pack], wildcards)
            # On the node they are single jobs again, and the plugin starts each as a step of its own.
            if own.pack_size == 1 or self.workflow.remote_exec:
                return None
            name = f"{pack}.{wildcards.corpus}.{'gpu' if own.has_gpu else 'cpu'}.{own.pack_size}"
            groups = self.workflow.group_settings
            groups.group_components = {name: own.pack_size, **groups.group_components}
            # With room for one at a time, Snakemake adds up the jobs' times, and not their memory and GPUs.
            self.workflow.resource_scopes.update({"packed": "local"})
            self.workflow.register_resource("packed", 1)
            return name

        return group

    def _request(self, cost: _Cost, wildcards: Any) -> _Request:
        def amount(need: Need) -> float:
            return need[0] + need[1] * cost.words(wildcards) / 1e6

        on_cpu, gpu_need = amount(_for(wildcards, cost.minutes)), _for(wildcards, cost.gpu_minutes)
        on_gpu = amount(gpu_need) if gpu_need else on_cpu
        has_gpu = bool(self.gpus_per_job and gpu_need) and on_cpu - on_gpu >= self.site.gpu_pays_minutes
        minutes = max(1, round(on_gpu if has_gpu else on_cpu))
        slots = _for(wildcards, cost.gpu_slots) if gpu_need else 0
        return _Request(amount(_for(wildcards, cost.mb)), minutes, has_gpu, slots, self._pack_size(cost.pack, minutes))

    def _pack_size(self, pack: str | None, minutes: int) -> int:
        """A rule whose resources the user has set is left alone, since its pack could pass the limit."""
        set_by_user = self.workflow.resource_settings.overwrite_resources
        if not (pack and self._on_cluster) or any(rule.startswith(pack) for rule in set_by_user):
            return 1
        size = min(_PACK_MINUTES, self.site.max_minutes) // minutes
        return size if size >= _SMALLEST_PACK else 1

    def _stop_retries_in_vain(self, attempt: int) -> None:
        """Snakemake retries whatever failed. Working out the retry's resources is our one chance to stop it."""
        if attempt > 1 and self.workflow.is_main_process and WRONG_BUILD_NOTE.exists():
            raise WrongBuild(WRONG_BUILD_NOTE.read_text(encoding="utf-8"))
