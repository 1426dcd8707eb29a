"""Keep the layout of a user's machine, and with it their name, out of what they publish."""

import os
from pathlib import Path, PurePath
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from prosyntax.errors import InputError
from prosyntax.files.tables import read_table

_ELSEWHERE = "elsewhere"
_ABSOLUTE = r"^(/[^/]+/[^/]|[A-Za-z]:[\\/])"
"""A label such as /a/ is no path."""


class PrivatePaths:
    """Writes a path that leads out of the working directory as elsewhere/<number of its folder>/<name>.

    So files stay as distinct as they were, and can still be told by their names and hashes.
    """

    def __init__(self) -> None:
        self._folders: dict[PurePath, int] = {}
        self._home = Path.home()

    def _hidden(self, text: str) -> str:
        if not text.startswith(("/", "~/", "../", "./../")):
            return text
        path = PurePath(os.path.abspath(os.path.expanduser(text)))
        folder, name = (path, "") if path == self._home else (path.parent, path.name)
        return str(PurePath(_ELSEWHERE, str(self._folders.setdefault(folder, len(self._folders) + 1)), name))

    def hidden_in(self, value: Any) -> Any:
        """A copy of anything that JSON can hold. Keys may be paths too."""
        if isinstance(value, dict):
            return {self._hidden(key): self.hidden_in(own) for key, own in value.items()}
        if isinstance(value, list):
            return list(map(self.hidden_in, value))
        return self._hidden(value) if isinstance(value, str) else value


def refuse_paths_in(covariates: Path) -> None:
    """Ids and the names of groups are data. They cannot be rewritten, since the records have their files' hashes."""
    table = read_table(covariates)
    for name in (field.name for field in table.schema if pa.types.is_string(field.type)):
        if paths := table[name].filter(pc.match_substring_regex(table[name], _ABSOLUTE))[:1].to_pylist():
            raise InputError(
                f"The supplement would publish absolute paths, such as the {name} {paths[0]!r}. "
                "Shorten these in the corpus, and run again."
            )
