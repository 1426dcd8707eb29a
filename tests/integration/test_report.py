import shutil

import pytest
from projects import SMALL_MODEL, synthetic_words, write_word_table

pytestmark = pytest.mark.integration

MARKUP = "</script><img/src=x/onerror=document.title='run'>"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def test_the_report_is_offline_shows_provenance_and_keeps_text_as_text(project):
    from playwright.sync_api import sync_playwright

    sentences = synthetic_words(120)
    for sentence in sentences:
        sentence["id"] += MARKUP
    corpus = write_word_table(project.folder, sentences)
    (project.folder / "words.tsv").rename(project.folder / "<script>$(w) 'words'.tsv")
    corpus["path"] = "<script>$(w) 'words'.tsv"
    project.configure(corpora={"talk": corpus}, conditions=["pause"], structures=["full"], folds=2, compact=SMALL_MODEL)
    project.run()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        requests, errors = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((project.results / "report.html").as_uri())
        assert "Beyond sentence length, pause" in page.inner_text("body")
        assert MARKUP in page.inner_text("body")
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 500)")
        nats = project.row("information", estimator="reverse", feature="pause", given="length")["nats"]
        page.click(f"#information button[value='{nats}']")
        shown = page.inner_text("dialog")
        assert page.title() != "run"
    for fact in (f"nats = {nats}", "feature=pause given=length", "full/length.parquet", "fold 1:", corpus["path"]):
        assert fact in shown
    assert (errors, [url for url in requests if not url.startswith(("file:", "data:"))]) == ([], [])

    project.run("--report", "snakemake.html")
    assert "information.csv" in (project.folder / "snakemake.html").read_text()
