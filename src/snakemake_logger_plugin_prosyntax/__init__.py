"""`snakemake --logger prosyntax`: progress, each error once, and the summary. Snakemake's log file has the rest.

Snakemake finds a plugin by its package's name, and imports it in every one of its processes. So this imports little.
"""

from snakemake_logger_plugin_prosyntax.handler import LogHandler, divert_job_output, tell

__all__ = ["LogHandler", "divert_job_output", "tell"]
