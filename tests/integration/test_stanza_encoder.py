"""Stanza's `default_accurate` packages, whose models build on a transformer from the hub."""

import hashlib
import json
import re
import shutil
import sys

import pytest
from projects import Project
from servers import serving
from shared import SHARED

from prosyntax.files import layout
from prosyntax.syntax.packages import ENCODERS

pytestmark = pytest.mark.integration
SMALL = SHARED / "models" / "stanza-small"
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
PARSE = """
import pathlib, sys
from prosyntax.syntax.parser import load_parser
print(*load_parser(pathlib.Path(sys.argv[1]), "default_accurate", 1)([sys.argv[2].split()]))
"""


def write_tagger(path):
    """An untrained stand-in, made by Stanza's own code: a small encoder with a LoRA adapter, as the real ones have."""
    from stanza.models.common.pretrain import Pretrain
    from stanza.models.pos.trainer import Trainer

    pretrain = Pretrain(str(SMALL / "en" / "pretrain" / "tiny.pt"))
    plain = Trainer(model_file=str(SMALL / "en" / "pos" / "tiny.pt"), pretrain=pretrain, device="cpu")
    lora = {"lora_rank": 4, "lora_alpha": 8, "lora_dropout": 0, "lora_target_modules": ["query", "value"]}
    settings = lora | {"lora_modules_to_save": [], "bert_model": ENCODER, "use_peft": True, "bert_learning_rate": 1}
    tagger = Trainer(plain.args | settings, plain.vocab, pretrain, device="cpu")
    tagger.save(str(path))


def mirror_of(tagger):
    """What a mirror of Stanza's models serves, with this tagger in the package `default_accurate`."""
    import stanza

    resources = json.loads((SMALL / "resources.json").read_text()) | {"url": "unused"}
    resources["en"]["packages"]["default_accurate"] = resources["en"]["packages"]["default"]
    files = {f"/{path.relative_to(SMALL)}": path.read_bytes() for path in SMALL.glob("en/*/*.pt")}
    files |= {"/en/pos/tiny.pt": tagger.read_bytes(), "/en/tokenize/tiny.pt": b"never loaded"}
    for name, content in files.items():
        resources["en"][name.split("/")[2]]["tiny"]["md5"] = hashlib.md5(content).hexdigest()
    return files | {f"/resources_{stanza.__resources_version__}.json": json.dumps(resources).encode()}


def test_the_encoder_is_downloaded_with_the_models_and_loads_without_the_hub(tmp_path):
    project = Project(tmp_path / "project")
    write_tagger(tmp_path / "tagger.pt")
    models = layout.STANZA_MODELS.format(language="en", syntax="constituency", package="default_accurate")
    with serving(mirror_of(tmp_path / "tagger.pt")) as (url, _):
        project.configure(downloads={"stanza": url})
        project.run(models)

    project.environment = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    parse = [sys.executable, "-c", PARSE, models, "She eats cake"]
    assert re.findall(r"(\w+)\)", project.call(parse).stdout) == ["She", "eats", "cake"]
    shutil.rmtree(project.folder / models / ENCODERS)
    assert "Any encoder that they build on must be in" in project.call(parse, fails=True).stderr
