"""Fetch corpora and models. Nothing else in the library uses the network."""

import hashlib
import http.client
import shutil
import tarfile
import time
import urllib.error
import urllib.request
from http import HTTPStatus
from pathlib import Path

from prosyntax.errors import InputError
from prosyntax.progress import progress
from prosyntax.syntax.packages import PROCESSORS, require_package

_ATTEMPTS = 5
_TIMEOUT_S = 60
_REPORT_BYTES = 2**26


def _continue_download(url: str, partial: Path) -> None:
    have = partial.stat().st_size if partial.exists() else 0
    request = urllib.request.Request(url, headers={"Range": f"bytes={have}-"} if have else {})
    with urllib.request.urlopen(request, timeout=_TIMEOUT_S) as response:
        have *= response.status == HTTPStatus.PARTIAL_CONTENT
        total = have + int(response.headers.get("Content-Length", 0))
        with open(partial, "ab" if have else "wb") as file:
            while block := response.read1(2**20):
                file.write(block)
                if file.tell() // _REPORT_BYTES > (file.tell() - len(block)) // _REPORT_BYTES:
                    progress(f"{file.tell() / 1e6:,.0f} of {total / 1e6:,.0f} MB")
            if file.tell() < total:
                raise ConnectionError(f"the connection closed after {file.tell():,} of {total:,} bytes")
            progress(f"downloaded {file.tell() / 1e6:,.1f} MB")


def download(url: str, partial: Path, md5: str | None = None) -> None:
    """Download into `partial`, continuing from whatever an earlier try left there."""
    partial.parent.mkdir(parents=True, exist_ok=True)
    for attempt in range(_ATTEMPTS):
        try:
            _continue_download(url, partial)
            break
        except (urllib.error.URLError, http.client.HTTPException, ConnectionError, TimeoutError) as error:
            status = getattr(error, "code", None)
            if status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                break
            if attempt + 1 == _ATTEMPTS or (status and HTTPStatus(status) < HTTPStatus.INTERNAL_SERVER_ERROR):
                raise InputError(f"Cannot download {url}: {error}. Running again continues the download.") from error
            time.sleep(2**attempt / 4)
    with open(partial, "rb") as file:
        found = hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
    if md5 and found != md5:
        partial.unlink()
        raise InputError(f"{url} has the MD5 {found}, not {md5}. The download was deleted.")


def download_libritts(url: str, md5: str, subset: str, folder: Path) -> None:
    """Make `folder` one subset of LibriTTS. No member of the archive can be written outside it."""
    archive = folder.with_name(f".{subset}.tar.gz")
    unpacked = folder.with_name(f".{subset}.unpacked")
    download(f"{url}/{subset}.tar.gz", archive, md5)
    try:
        with tarfile.open(archive, "r|gz") as tar:
            tar.extractall(unpacked, filter="data")
        (unpacked / "LibriTTS" / subset).rename(folder)
    except (tarfile.TarError, FileNotFoundError) as error:
        raise InputError(f"{subset}.tar.gz is not a sound archive of LibriTTS/{subset}: {error}") from error
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    archive.unlink()


def download_mfa_model(url: str, version: str, kind: str, file_name: str, path: Path) -> None:
    """An `acoustic` model or a `dictionary` from the releases of mfa-models."""
    partial = path.with_name(f".{file_name}.download")
    download(f"{url}/{kind}-{Path(file_name).stem}-{version}/{file_name}", partial)
    partial.rename(path)


def download_stanza(package: str, mirror: str | None, folder: Path) -> None:
    import stanza

    urls = {"resources_url": mirror, "model_url": f"{mirror}/{{lang}}/{{filename}}"} if mirror else {}
    stanza.download("en", model_dir=str(folder), package=package, processors=PROCESSORS, **urls)
    require_package(folder, package)


def download_hub_model(name: str, folder: Path) -> str:
    """A model's configuration, tokeniser and weights. Returns its commit on the hub.

    Older models have no safetensors. Transformers loads their pickles as tensors only, and runs no code.
    """
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HfHubHTTPError

    wanted = ["*.json", "*.model", "*.txt", "*.safetensors"]
    try:
        snapshot = Path(snapshot_download(name, allow_patterns=wanted, ignore_patterns=["*/*"]))
        if not any(snapshot.glob("*.safetensors")):
            snapshot_download(name, revision=snapshot.name, allow_patterns=["pytorch_model*.bin"])
    except (HfHubHTTPError, OSError) as error:
        raise InputError(f"{name} is neither a folder nor a model that can be downloaded: {error}") from error
    shutil.copytree(snapshot, folder)
    return snapshot.name
