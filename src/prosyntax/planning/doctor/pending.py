"""The jobs that a run would carry out now, as Snakemake's own dry run finds them."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from snakemake.api import SnakemakeApi
from snakemake.logging import logger
from snakemake.settings.enums import Quietness
from snakemake.settings.types import ConfigSettings, DAGSettings, OutputSettings, ResourceSettings
from snakemake_interface_logger_plugins.common import LogEvent

from prosyntax.config.installation import WORKFLOW_ROOT


@dataclass(frozen=True)
class PendingJob:
    rule: str
    wildcards: Mapping[str, str]
    threads: int
    inputs: Sequence[str]
    outputs: Sequence[str]


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.jobs: list[PendingJob] = []

    def emit(self, record: logging.LogRecord) -> None:
        if (said := vars(record)).get("event") == LogEvent.JOB_INFO:
            self.jobs.append(
                PendingJob(*(said[key] for key in ("rule_name", "wildcards", "threads", "input", "output")))
            )


def pending_jobs(config_files: Sequence[Path], cores: int) -> list[PendingJob]:
    """Each comes after those that make its inputs."""
    with SnakemakeApi(OutputSettings(quiet={Quietness.ALL}, enable_file_logging=False)) as api:
        logger.addHandler(collector := _Collector())
        config = ConfigSettings(configfiles=list(config_files))
        workflow = api.workflow(ResourceSettings(cores=cores), config, snakefile=WORKFLOW_ROOT / "Snakefile")
        workflow.dag(DAGSettings(force_incomplete=True)).execute_workflow(executor="dryrun")
    return collector.jobs
