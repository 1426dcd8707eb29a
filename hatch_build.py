"""Put the workflow inside the wheel. An editable install keeps using the checkout's own."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleWorkflow(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            for name in ("Snakefile", "config", "slurm", "workflow"):
                build_data["force_include"][name] = f"prosyntax/bundled/{name}"
