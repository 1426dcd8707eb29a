import pytest
from projects import SMALL_MODEL, synthetic_words, write_word_table

pytestmark = pytest.mark.integration


def test_t5_small_is_downloaded_once_and_then_used_without_the_network(project):
    corpus = write_word_table(project.folder, synthetic_words(120))
    project.configure(
        corpora={"talk": corpus},
        estimators=["compact", "t5"],
        conditions=["text+pause"],
        structures=["pos"],
        text_encoder="google-t5/t5-small",
        compact=SMALL_MODEL,
        t5={"epochs": 2, "batch_size": 16, "learning_rate": 0.002},
    )
    project.run("resources/text_encoders/google-t5/t5-small")
    project.environment |= {"HF_HUB_OFFLINE": "1", "HF_HOME": str(project.folder / "empty")}
    files = [f"training/talk/{estimator}/pos/text+pause/fold0.repeat0.parquet" for estimator in ("compact", "t5")]
    project.run(*(f"results/{file}" for file in files))
    for curve in (project.record(file)["facts"]["curve"] for file in files):
        assert curve[-1] < 0.8 * curve[0]
