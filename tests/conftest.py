import pytest
from hypothesis import settings
from projects import SMALL_MODEL, Project, synthetic_words, write_word_table

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("quick")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "a project é")


@pytest.fixture(scope="session")
def tiny_t5(tmp_path_factory):
    """A stand-in with random weights."""
    from stand_in import TINY_SIZE, write_random_t5

    return write_random_t5(tmp_path_factory.mktemp("t5"), TINY_SIZE)


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A whole run on a word table of generated sentences, two of which are faulty."""
    project = Project(tmp_path_factory.mktemp("finished") / "a project é")
    sentences = synthetic_words(600, effect=3)
    sentences[0]["tree"] = "(ROOT (NP (NN mismatch)))"
    sentences[1] |= {"id": "=SUM(A1)", "ends": sentences[1]["starts"]}
    for sentence in sentences[2:]:
        sentence["words"][-1] += " <>"
    project.configure(
        corpora={"talk": write_word_table(project.folder, sentences) | {"style": "planned"}},
        conditions=["duration"],
        structures=["full"],
        lexical_control=[],
        folds=2,
        compact=SMALL_MODEL,
    )
    project.output = project.run("all", "supplement").stdout
    return project
