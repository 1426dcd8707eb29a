"""Read configuration files, and refuse what YAML would pass over in silence."""

from pathlib import Path
from typing import Any

import yaml

from prosyntax.config.installation import WORKFLOW_ROOT
from prosyntax.errors import InputError


def _refuse_repeats(node: yaml.Node | None, file: Path) -> None:
    """Of two equal keys, YAML would keep the last alone."""
    seen = set()
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        if str(key.value) in seen:
            raise InputError(f"{file}, line {key.start_mark.line + 1}: `{key.value}` is given twice. Merge the two.")
        seen.add(str(key.value))
        _refuse_repeats(value, file)


def read_config_file(file: Path) -> dict[str, Any]:
    try:
        _refuse_repeats(yaml.compose(file.read_bytes(), yaml.CSafeLoader), file)
        content = yaml.load(file.read_bytes(), yaml.CSafeLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(
            f"{file} is not valid YAML. Is it indented with tabs, or is a \\ in double quotes? {error}"
        ) from error
    if not isinstance(content, dict):
        raise InputError(f"{file} must hold keys and their values.")
    return content


def default_config() -> dict[str, Any]:
    return read_config_file(WORKFLOW_ROOT / "config" / "config.yaml")
