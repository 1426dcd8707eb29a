"""The figures, as the page holds them."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from prosyntax.files import layout
from prosyntax.report.captions import caption, title
from prosyntax.report.drawings import png_address, training_curves
from prosyntax.report.figures.selection import selected
from prosyntax.report.page.room import FOR_FIGURES, fitting
from prosyntax.report.run import Run

_WIDEST_PX, _COLOURS = 1400, 128
_TRAINING = "training_curves"


@dataclass(frozen=True)
class Picture:
    """`image` and `pdf` are data addresses. One that the page has no room for is None, and `file` is linked."""

    name: str
    title: str
    caption: str
    file: str | None
    image: str | None
    pdf: str | None

    @property
    def kind(self) -> str:
        return self.name.partition(".")[0]


def _small_png(path: Path) -> str:
    """A chart has few colours, so a palette loses nothing that shows."""
    with Image.open(path) as drawn:
        image = drawn.convert("RGB")
    image.thumbnail((_WIDEST_PX, image.height))
    image.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(buffer := io.BytesIO(), "png")
    return png_address(buffer.getvalue())


def pictures(run: Run, pngs: Sequence[Path], pdfs: Sequence[Path]) -> list[Picture]:
    """Those that have anything to show. The images get room before the PDFs do."""
    drawn = [(png, pdf) for png, pdf in zip(pngs, pdfs, strict=True) if selected(png.stem, run.tables).rows]
    names = [png.stem for png, _ in drawn]
    files: list[str | None] = [str(pdf.relative_to(layout.RESULTS)) for _, pdf in drawn]
    images = [_small_png(png) for png, _ in drawn]
    documents = ["data:application/pdf;base64," + base64.b64encode(pdf.read_bytes()).decode() for _, pdf in drawn]
    if curves := training_curves(run.results.chain([layout.STUDY])):
        names, files, images, documents = [*names, _TRAINING], [*files, None], [*images, curves], [*documents, ""]
    addresses = [*images, *documents]
    kept = [
        own if fits else None for own, fits in zip(addresses, fitting(map(len, addresses), FOR_FIGURES), strict=True)
    ]
    return [
        Picture(name, title(name), caption(name, run.tables), file, image, pdf or None)
        for name, file, image, pdf in zip(names, files, kept[: len(names)], kept[len(names) :], strict=True)
        if image or file
    ]
