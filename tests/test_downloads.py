import hashlib
import io
import tarfile

import pytest
from servers import serving

from prosyntax.errors import InputError
from prosyntax.files.downloads import download, download_archive
from prosyntax.files.schemas import Sentence
from prosyntax.files.tables import read_rows


def archive(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue(), hashlib.md5(buffer.getvalue()).hexdigest()


def test_a_dropped_download_continues_where_it_stopped(tmp_path):
    content = bytes(range(256)) * 200
    with serving({"/f": content}, drop_first_after=2**14) as (url, requests):
        download(f"{url}/f", tmp_path / "f", hashlib.md5(content).hexdigest())
    assert ((tmp_path / "f").read_bytes(), requests) == (content, [0, 2**14])


@pytest.mark.parametrize(("path", "message"), [("/f", "MD5 hash .* does not match"), ("/g", "404")])
def test_a_wrong_or_missing_file_leaves_nothing(tmp_path, path, message):
    with serving({"/f": b"abc"}) as (url, _), pytest.raises(InputError, match=message):
        download(url + path, tmp_path / "f", "0" * 32)
    assert not list(tmp_path.iterdir())


def test_an_archive_cannot_write_outside_its_folder(tmp_path):
    content, md5 = archive({"LibriTTS/dev-clean/a.txt": "a", "../escaped.txt": "b"})
    with serving({"/dev-clean.tar.gz": content}) as (url, _), pytest.raises(InputError, match="not a sound archive"):
        download_archive(f"{url}/dev-clean.tar.gz", md5, "LibriTTS/dev-clean", tmp_path / "dev-clean")
    assert [path.name for path in tmp_path.rglob("*")] == ["dev-clean.tar.gz"]


def test_the_workflow_downloads_a_corpus_and_models_once(project):
    chapter = "LibriTTS/dev-clean/19/198/19_198_000000_000000"
    content, md5 = archive({f"{chapter}.wav": "", f"{chapter}.normalized.txt": "It begins. It ends."})
    files = {"/dev-clean.tar.gz": content, "/acoustic-english_us_arpa-v3.0.0/english_us_arpa.zip": b"model"}
    model = "resources/mfa/v3.0.0/acoustic/english_us_arpa.zip"
    targets = ["results/corpora/tts/shards/0/sentences.parquet", model]
    corpus = {"format": "libritts", "subsets": ["dev-clean"], "shards": 1}
    with serving(files) as (url, _):
        project.configure(corpora={"tts": corpus}, downloads={"libritts": url, "mfa": url, "md5": {"dev-clean": md5}})
        project.run(*targets)
    assert [row["words"] for row in read_rows(Sentence, project.folder / targets[0])] == [
        ["It", "begins."],
        ["It", "ends."],
    ]
    assert (project.folder / model).read_bytes() == b"model"
    project.configure(downloads={"md5": {"dev-clean": md5}})
    assert not project.pending(*targets)
