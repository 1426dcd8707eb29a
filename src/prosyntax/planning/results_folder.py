"""Look after results/ as a whole: what may replace it, and what in it is no longer current."""

import os
import shutil
from collections.abc import Collection, Iterator
from pathlib import Path

from prosyntax.errors import InputError
from prosyntax.files import layout
from prosyntax.files.atomic import write_atomically
from prosyntax.files.hashing import files_under
from prosyntax.planning.plan import Plan
from prosyntax.planning.settings import CALIBRATION
from prosyntax.provenance.results import Results

_SNAKEMAKES = Path(".snakemake/metadata")
_PRODUCTS = (
    *("tables/**/*.*", "figures/*", "surprisal/**/*.parquet", "exports/*/*", "examples/*.json"),
    *("corpora/*/sentences.parquet", "corpora/*/words.parquet", "corpora/*/textgrids"),
)
"""What people read, and what takes only moments to make again."""
_STAGES = ("corpora", "training", "pointwise", "groups", "events", "probes", "mpm")
_ABOUT_OUTDATED = """\
Nothing in this folder belongs to the current results. Its files were made for a corpus, condition or figure that
the configuration no longer has.

The paths below are not current either. They stay in place, so that nothing is aligned or trained again if you
bring their corpus or condition back. Any of them may be deleted.

"""


def keep_job_metadata() -> None:
    """Keep Snakemake's memory of each job's parameters together with the results.

    Without it, Snakemake takes any existing output for current. It would be lost whenever .snakemake was deleted, or
    the results were copied without it.
    """
    ours = Path(layout.JOB_METADATA)
    ours.mkdir(parents=True, exist_ok=True)
    if _SNAKEMAKES.is_symlink():
        return
    if _SNAKEMAKES.exists():
        shutil.copytree(_SNAKEMAKES, ours, dirs_exist_ok=True)
        shutil.rmtree(_SNAKEMAKES)
    _SNAKEMAKES.parent.mkdir(exist_ok=True)
    _SNAKEMAKES.symlink_to(os.path.relpath(ours.resolve(), _SNAKEMAKES.parent.resolve()))


def protect_real_results(plan: Plan) -> None:
    """Stop a run of generated corpora alone from replacing the tables of any other."""
    if not (Path(layout.STUDY).exists() and all(corpus.format.is_generated for corpus in plan.used)):
        return
    design = Results(Path(layout.RESULTS)).design
    real = [name for name, corpus in design.corpora.items() if not corpus.synthetic]
    if names := ", ".join(dict.fromkeys([*real, *(job.corpus for job in design.probes)])):
        raise InputError(
            f"{os.path.abspath(layout.RESULTS)} holds the results of {names}, and this run has only synthetic data. "
            "Nothing was changed. Add your --configfile, or run the demonstration in another --directory."
        )


def _unused(path: Path, current: Collection[Path], folders: Collection[Path]) -> Iterator[Path]:
    """The largest folders, and the files, that hold nothing current."""
    if path in folders:
        yield from (found for child in sorted(path.iterdir()) for found in _unused(child, current, folders))
    elif path not in current and CALIBRATION not in str(path) and (path.is_file() or any(files_under(path))):
        yield path


def set_aside_outdated(outputs: Collection[str]) -> int:
    """Move the products that are not among a whole run's outputs to results/outdated, and list the other files.

    Returns how many were moved.
    """
    root, outdated, current = Path(layout.RESULTS), Path(layout.OUTDATED), set(map(Path, outputs))
    old = [p for glob in _PRODUCTS for p in root.glob(glob) if p not in current and CALIBRATION not in str(p)]
    if (crate := Path(layout.CRATE)).exists() and crate.stat().st_mtime < Path(layout.STUDY).stat().st_mtime:
        old.append(crate)
    for path in old:
        shutil.rmtree(target := outdated / path.relative_to(root), ignore_errors=True)
        os.renames(path, target)
    folders = {parent for path in current for parent in path.parents}
    unused = [
        f"{path}\n" for stage in _STAGES if (root / stage).exists() for path in _unused(root / stage, current, folders)
    ]
    if old or unused or outdated.exists():
        write_atomically(outdated / "README.txt", _ABOUT_OUTDATED + "".join(unused))
    return len(old)


def drop_old_listings(plan: Plan) -> None:
    for folder, _ in plan.listings().values():
        for other in Path(folder).parent.glob("[0-9a-f]*") if folder.startswith(layout.CACHE) else ():
            if other.name != Path(folder).name:
                shutil.rmtree(other, ignore_errors=True)
