"""The report in a real browser: on a wide screen, on a phone and on paper. The data are synthetic."""

import base64
import csv
import re
import shutil
import subprocess

import pandas as pd
import pytest
from projects import SMALL_MODEL, Project, synthetic_words, write_word_table

pytestmark = pytest.mark.integration

MARKUP = "</script><img/src=x/onerror=document.title='run'>"
KINDS = ["=1+1 é", "1-2 <b>{n}</b>, $(x)"]
WORD_TABLE = "<script>$(w) 'words'.tsv"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PAUSE = {"estimator": "reverse", "feature": "pause", "given": "length"}
PHONE = {"width": 390, "height": 800}
A4_TEXT_WIDTH_PX = 688
UNFOLD = "document.querySelectorAll('main details').forEach((details) => (details.open = true))"
CUT_OFF = """() => [...document.querySelectorAll("main *")].filter((part) => {
  const box = part.getBoundingClientRect();
  return box.width && (box.left < -1 || box.right > document.documentElement.clientWidth + 1);
}).map((part) => part.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def talk(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("report") / "a project é")
    sentences = synthetic_words(330, effect=3)
    for number, sentence in enumerate(sentences):
        sentence |= {"id": sentence["id"] + MARKUP, "speaker": f"s{number % 14}"}
        if number % 3 == 0:
            last = sentence["words"][-1]
            sentence["words"][-1], sentence["tree"] = "um", "um)".join(sentence["tree"].rsplit(f"{last})", 1))
    corpus = write_word_table(project.folder, sentences)
    words = pd.read_csv(project.folder / "words.tsv", sep="\t")
    words["kind"] = [KINDS[int(speaker[1:]) % 2] for speaker in words.speaker]
    words.to_csv(project.folder / WORD_TABLE, sep="\t", index=False)
    corpus |= {"path": str(project.folder / WORD_TABLE), "group_by": ["kind"], "style": "planned"}
    project.configure(
        corpora={"talk": corpus},
        conditions=["pause"],
        controls=["word"],
        structures=["full"],
        folds=2,
        compact=SMALL_MODEL,
    )
    project.run()
    return project


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def page(talk, browser, tmp_path):
    """A copy, far from its folder, as whoever is sent the page has it."""
    page, requests, errors = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address := shutil.copy(talk.results / "report.html", tmp_path / "sent.html").as_uri())
    yield page
    assert (errors, [url for url in requests if not url.startswith((address, "data:", "blob:"))]) == ([], [])
    assert page.title() != "run"
    page.close()


def number(page, project, table, column, /, **cells):
    """The button of a cell in a table."""
    page.evaluate("(name) => (document.getElementById(name).open = true)", f"table-{table}")
    index = project.table(table).index(next(row for row in project.table(table) if cells.items() <= row.items()))
    return page.locator(f"#table-{table} [data-row='{index}'][data-column='{column}']")


def explained(page, button):
    """What can be read in the panel without unfolding anything."""
    button.click()
    text = page.inner_text("#panel")
    page.keyboard.press("Escape")
    return text


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def test_users_text_stays_text_and_their_folders_stay_private(page, talk):
    page.evaluate(UNFOLD)
    assert all(text in page.inner_text("main") for text in (MARKUP, *KINDS))
    assert f"'{KINDS[0]}" not in page.inner_text("#findings") + page.inner_text("#table-groups table")
    group = number(page, talk, "groups", "nats", group=KINDS[1], **PAUSE)
    assert f"whose kind is {KINDS[1]}," in explained(page, group)
    assert WORD_TABLE in page.text_content("#panel")
    assert str(talk.folder.parent) not in page.content()


def test_a_number_among_the_findings_is_explained_in_words_with_hashes_folded_away(page, talk):
    nats = float(talk.row("information", **PAUSE)["nats"])
    button = page.locator(".finding [data-table=information][data-column=nats]").first
    assert button.inner_text() == f"{nats:.2f}"
    text = explained(page, button)
    assert "what pause length tells about the syntactic tree, beyond sentence length" in text.split("Formula")[0]
    folds = re.findall(r"^\d\t(\d+)\t([\d.]+)$", text, re.MULTILINE)
    assert sum(int(n) * float(mean) for n, mean in folds) / 330 == pytest.approx(nats, abs=0.001)
    assert not re.search("[0-9a-f]{16}", text)
    folded = page.text_content("#panel")
    assert talk.record("pointwise/talk/reverse/full/pause.parquet")["sha256"][:16] in folded
    assert "surprisal/" not in folded


def test_no_figure_among_the_findings_lacks_a_panel(page):
    bare = """[...document.querySelectorAll("#findings article :is(p, h4)")].flatMap((part) => [...part.childNodes])
      .filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data).join(" ")"""
    text = page.evaluate(bare).replace(KINDS[0], "").replace(KINDS[1], "")
    assert re.findall(r"\d(?! (?:or more )?phrases)", text) == []


def test_every_column_of_every_table_has_its_own_words(page):
    page.evaluate(UNFOLD)
    page.wait_for_selector("details.table:last-of-type table")
    said = page.evaluate("""() => {
      const first = new Map();
      for (const button of document.querySelectorAll(".number")) {
        const { column, derived } = button.dataset;
        first.set(`${button.closest("[data-table]").dataset.table} ${column} ${derived ?? ""}`, button);
      }
      return [...first].map(([name, button]) => {
        button.click();
        document.getElementById("panel").close();
        return [name, [...document.querySelectorAll("#panel-body > p")].map((part) => part.textContent).join(" ")];
      });
    }""")
    assert len(said) > 60
    for name, text in said:
        assert not re.search(r"undefined|NaN|[{<]\w+[}>]", text.replace(KINDS[1], "")), (name, text)
    for table in {name.split()[0] for name, _ in said}:
        texts = [text for name, text in said if name.split()[0] == table]
        assert len(set(texts)) == len(texts), table


def test_the_panel_explains_the_very_number(page, talk):
    subset = {"subset": "disfluent", "matched_on": "none", **PAUSE}
    text = explained(page, number(page, talk, "disfluency", "nats", **subset))
    assert "the disfluent sentences of talk" in text
    assert (f"these {talk.row('disfluency', **subset)['n']} sentences" in text, "fold of" in text) == (True, False)

    text = explained(page, number(page, talk, "information", "p_cluster", **PAUSE))
    assert ("t test" in text, "log p" in text, "fold of" in text) == (True, False, False)

    text = explained(page, page.locator(".ex-tree [data-column=word_nats]").first)
    assert ("This word's part of what pause length tells" in text, "fold of" in text) == (True, False)

    cited = {"table": "entropy", "condition": "pause"}
    text = explained(page, number(page, talk, "published", "published", **cited))
    assert ("Min et al. (2026)" in text, "How the data got here" in text) == (True, False)
    text = explained(page, number(page, talk, "published", "this_run", **cited))
    assert ("the uncertainty of the small decoder" in text, "A decoder was trained" in text) == (True, True)


@pytest.mark.parametrize("way", ["Escape", "button", "backdrop"])
def test_the_panel_closes_from_its_very_end_and_gives_the_focus_back(page, way):
    page.set_viewport_size(PHONE)
    (button := page.locator(".finding .number").first).focus()
    page.keyboard.press("Enter")
    page.eval_on_selector_all("#panel details", "(all) => all.forEach((details) => (details.open = true))")
    assert page.eval_on_selector("#panel", "(panel) => ((panel.scrollTop = 1e6), panel.scrollTop)") > 800
    box = page.locator("#panel header button").bounding_box()
    if way == "Escape":
        page.keyboard.press(way)
    else:
        page.mouse.click(*((box["x"] + 5, box["y"] + 5) if way == "button" else (2, 2)))
    assert not page.is_visible("#panel")
    assert button.evaluate("(button) => button === document.activeElement")


def test_a_table_is_filtered_sorted_and_saved(page, talk):
    (table := page.locator("#table-groups")).locator("summary").click()
    table.get_by_label("Filter rows").fill("WORD")
    table.get_by_title("Sort by nats", exact=True).click(click_count=2)
    expected = [row for row in talk.table("groups") if row["given"] == "word"]
    expected.sort(key=lambda row: -float(row["nats"]))
    assert table.locator("[data-column=nats]").count() == len(expected) == 2
    with open(saved(page, table.get_by_text("Save as CSV")), encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row.pop("group") for row in rows} == {f"'{kind}" for kind in KINDS}
    assert rows == [{column: cell for column, cell in row.items() if column != "group"} for row in expected]
    table.get_by_label("Group", exact=True).select_option(KINDS[1])
    assert table.locator("tbody tr").count() == 1


def test_figures_have_captions_and_their_pdf_and_the_methods_their_bibtex(page, talk):
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 500)")
    assert all(len(text) > 100 for text in page.locator("figcaption").all_inner_texts())
    assert page.locator("#findings figure").count() == 2
    for pdf in (talk.results / "figures").glob("*.pdf"):
        address = page.locator(f"a[download='{pdf.name}']").get_attribute("href")
        assert base64.b64decode(address.partition(",")[2]) == pdf.read_bytes()
    assert saved(page, page.locator("#figure-shares a")).read_bytes().startswith(b"%PDF")
    page.get_by_text("BibTeX", exact=True).click()
    assert saved(page, page.get_by_text("Save methods.bib")).read_bytes() == (talk.results / "methods.bib").read_bytes()


def test_on_a_phone_nothing_is_cut_off_and_a_label_stands_with_its_numbers(page, talk):
    page.set_viewport_size(PHONE)
    page.evaluate(UNFOLD)
    page.wait_for_selector("details.table:last-of-type table")
    assert page.locator(".ex-tree").count() > 4
    assert page.evaluate(CUT_OFF) == []
    last = number(page, talk, "information", "p_cluster", **PAUSE)
    last.evaluate("(button) => button.closest('tr').scrollIntoView({block: 'center'})")
    is_seen = """(part) => {
      const box = part.getBoundingClientRect();
      return part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    }"""
    assert all(part.evaluate(is_seen) for part in (last, *last.locator("xpath=ancestor::tr/th").all()))
    assert last.evaluate("(button) => getComputedStyle(button.parentElement, '::before').content") == '"p"'


def test_on_paper_no_row_column_or_part_of_a_tree_is_lost(page, tmp_path):
    page.pdf(path=tmp_path / "report.pdf", format="A4")
    assert page.locator("details.table[open]").count() == 1
    printed = subprocess.check_output(["pdftotext", "-raw", tmp_path / "report.pdf", "-"], text=True)
    page.evaluate(UNFOLD)
    rows = page.eval_on_selector_all(
        "details.table tbody tr",
        "(rows) => rows.map((row) => [...row.querySelectorAll('.number')].map((n) => n.textContent))",
    )
    assert len(rows) > 80
    for numbers in rows:
        assert re.search(r"\s+(?:\S+\s+)?".join(map(re.escape, numbers)), printed), numbers
    assert printed.count("nats in all") == page.locator(".ex-tree").count()

    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_TEXT_WIDTH_PX, "height": 1000})
    assert page.evaluate(CUT_OFF) == []


def test_the_methods_compile_with_their_citations(talk, tmp_path):
    for file in talk.results.glob("methods.*"):
        shutil.copy(file, tmp_path)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{natbib}\begin{document}\input{methods}"
        r"\bibliographystyle{plainnat}\bibliography{methods}\end{document}"
    )
    latex = ["pdflatex", "-halt-on-error", "-no-shell-escape", "paper"]
    for command in (latex, ["bibtex", "paper"], latex, latex):
        subprocess.run(command, cwd=tmp_path, check=True, input=b"", capture_output=True)
    text = subprocess.check_output(["pdftotext", "paper.pdf", "-"], cwd=tmp_path, text=True)
    assert ("Min et al., 2026" in " ".join(text.split()), "?" in text) == (True, False)


def test_snakemakes_own_report_has_the_tables(talk):
    talk.run("--report", "snakemake.html")
    assert "information.csv" in (talk.folder / "snakemake.html").read_text()
