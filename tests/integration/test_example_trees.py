"""The examples' trees in a browser: on a phone, in print, and in other scripts. The sentences are made up."""

import shutil

import pytest

from prosyntax.report.examples.section import examples_section
from prosyntax.report.examples.stored import CorpusExamples, Example, FeatureExamples, Pitch, Sentence
from prosyntax.syntax.trees import linearise

pytestmark = pytest.mark.integration

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
TEXTS = {
    "latin": "an uncharacteristically long-winded sentence " * 6 + "Donau" * 20,
    "arabic": "قرأت الطالبة الكتاب الجديد في المكتبة " * 4,
    "chinese": "我们 明天 在 中华人民共和国 图书馆 见面 " * 4,
}
OUTSIDE = """(width) => [...document.querySelectorAll(".ex-tree bdi, .ex-column > span")].filter((element) => {
    const own = element.getBoundingClientRect(), column = element.closest(".ex-column").getBoundingClientRect();
    const fits = own.left >= Math.max(0, column.left) - 1 && own.right <= Math.min(width, column.right) + 1;
    return !(fits && element.checkVisibility() && element.scrollWidth <= element.offsetWidth + 1);
}).map((element) => element.textContent)"""


def example(text):
    """A tree that branches at every word, and so is as deep as it is long."""
    words = text.split()
    tree = "".join(f"(parataxis:insert (NOUN {word}) " for word in words) + ")" * len(words)
    sentence = Sentence(
        sentence_id=text[:5],
        words=words,
        starts=list(range(len(words))),
        ends=[at + 0.8 for at in range(len(words))],
        pitch=Pitch(start=0, hertz=[100 + frame % 100 for frame in range(100 * len(words))]),
        **linearise(tree, words)._asdict(),
    )
    return Example(
        verdict="told", sentence=sentence, word=1, nats=[(-1.0) ** at for at in range(len(words))], values={}
    )


@pytest.fixture
def page(tmp_path):
    from playwright.sync_api import sync_playwright

    about = {"feature": "pause", "estimator": "reverse", "structure": "full", "recovered": False, "sources": []}
    examples = list(map(example, TEXTS.values()))
    feature = FeatureExamples(**about, nats_per_word=0.1, is_shown=True, converged=True, examples=examples)
    corpus = CorpusExamples(
        format=2, language="und", synthetic=False, automatic_trees=False, features=[feature], passed_over=[]
    )
    (tmp_path / "examples.json").write_text(corpus.model_dump_json(), encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        page.set_content("<!doctype html>" + str(examples_section(tmp_path / "examples.json")))
        yield page


def test_a_tree_fits_a_phone_and_runs_in_its_scripts_direction(page):
    page.set_viewport_size({"width": 390, "height": 800})
    for summary in page.locator("summary").all():
        summary.click()
    assert page.evaluate(OUTSIDE, 390) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for tree, (script, text) in zip(page.locator(".ex-tree").all(), TEXTS.items(), strict=True):
        words = tree.locator(".ex-word")
        assert words.all_inner_texts() == text.split()
        starts_on_the_right = tree.locator(".ex-names").bounding_box()["x"] > words.first.bounding_box()["x"]
        assert starts_on_the_right == (script == "arabic")


def test_a_closed_tree_prints_whole(page):
    page.set_viewport_size({"width": 680, "height": 800})
    assert page.evaluate(OUTSIDE, 680)
    page.emulate_media(media="print")
    assert page.evaluate(OUTSIDE, 680) == []
