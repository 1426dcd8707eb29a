"""What a Snakemake profile says of the cluster, among its `default-resources`."""

import os
from typing import Annotated, Any

from pydantic import Field

from prosyntax.config.base import Number, Positive, Settings

_GPU_KEYS = {"slurm_partition": "gpu_partition", "slurm_account": "gpu_account"}
_GPU_KEYS |= {"qos": "gpu_qos", "constraint": "gpu_constraint"}
"""The SLURM plugin's resources, and our keys that stand in for them in a job with a GPU."""


class Site(Settings):
    """`cpu` and `gpu` say where such jobs go, as resources of the SLURM plugin."""

    max_hours: Positive = 24
    gpu_pays_minutes: Annotated[Number, Field(ge=0)] = 20
    """A GPU that saves a job less is not worth the wait for it."""
    cpu: dict[str, str]
    gpu: dict[str, str]

    @classmethod
    def of(cls, default_resources: Any) -> "Site":
        pairs = (argument.split("=", 1) for argument in (default_resources.args if default_resources else ()))
        given = {name: os.path.expandvars(value).strip("'\"") for name, value in pairs}
        cpu = {name: given[name] for name in _GPU_KEYS if name in given}
        gpu = cpu | {name: given[key] for name, key in _GPU_KEYS.items() if key in given}
        own = {key: given[key] for key in cls.model_fields if key in given}
        return cls.checked(own | {"cpu": cpu, "gpu": gpu}, "default-resources")

    @property
    def max_minutes(self) -> int:
        return max(1, round(self.max_hours * 60))
