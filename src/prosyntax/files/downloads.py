"""Fetch corpora and models."""

import shutil
import tarfile
from http import HTTPStatus
from pathlib import Path

import pooch
import requests

from prosyntax.errors import InputError

_ATTEMPTS = 20
_TIMEOUT_S = 60


def _resuming(url: str, file: str, _: object) -> None:
    """Pooch alone starts again when a connection drops, and a corpus has tens of gigabytes."""
    with open(file, "ab") as partial:
        for attempts_left in reversed(range(_ATTEMPTS)):
            rest = {"Range": f"bytes={partial.tell()}-"} if partial.tell() else {}
            try:
                with requests.get(url, headers=rest, stream=True, timeout=_TIMEOUT_S) as response:
                    response.raise_for_status()
                    if response.status_code != HTTPStatus.PARTIAL_CONTENT:
                        partial.truncate(partial.seek(0))
                    partial.writelines(response.iter_content(2**13))
                return
            except (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError):
                if not attempts_left:
                    raise


def download(url: str, path: Path, md5: str | None = None) -> None:
    try:
        pooch.retrieve(url, md5 and f"md5:{md5}", path.name, path.parent, downloader=_resuming)
    except (requests.RequestException, ValueError) as error:
        raise InputError(f"Cannot download {url}: {error}") from error


def download_archive(url: str, md5: str | None, member: str, folder: Path) -> None:
    """Make `folder` one member of a .tar.gz file. No other can be written outside it."""
    archive, unpacked = (folder.with_name(f"{folder.name}.{suffix}") for suffix in ("tar.gz", "unpacked"))
    download(url, archive, md5)
    try:
        with tarfile.open(archive, "r|gz") as tar:
            tar.extractall(unpacked, filter="data")
        (unpacked / member).rename(folder)
    except (tarfile.TarError, FileNotFoundError) as error:
        raise InputError(f"{url} is not a sound archive of {member}: {error}") from error
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    archive.unlink()


def download_hub_model(name: str, folder: Path) -> str:
    """A model's configuration, tokeniser and weights. Returns its commit on the hub.

    Older models have no safetensors. Transformers loads their pickles as tensors only, and runs no code.
    """
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import HfHubHTTPError

    wanted = ["*.codes", "*.json", "*.model", "*.txt", "*.safetensors"]
    try:
        snapshot = Path(snapshot_download(name, allow_patterns=wanted, ignore_patterns=["*/*"]))
        if not any(snapshot.glob("*.safetensors")):
            snapshot_download(name, revision=snapshot.name, allow_patterns=["pytorch_model*.bin"])
    except (HfHubHTTPError, OSError) as error:
        raise InputError(f"{name} is neither a folder nor a model that can be downloaded: {error}") from error
    shutil.copytree(snapshot, folder)
    return snapshot.name
