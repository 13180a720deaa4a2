"""Cells as a plain picture, in the colors that every view shares."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.Image import Image

Shades = NDArray[np.uint8]

# A cell's shade is 1 if it is alive, plus 2 if it just changed. Lightness alone tells the four apart.
DEAD, ALIVE, DIED, BORN, LINE, MARK = range(6)
COLORS = ("#f7f5ef", "#14213d", "#f6c28b", "#2b8fd6", "#cfcbc0", "#d55e00")
LINES_FROM = 8  # Cells of fewer pixels than this get no grid lines.


def shades(cells: NDArray[Any], before: NDArray[Any] | None = None) -> Shades:
    alive = cells.astype(np.uint8)
    return alive if before is None else alive | (cells != before) * np.uint8(2)


def shrink(cells: NDArray[Any], block: int) -> NDArray[Any]:
    """One cell for each square of block x block, alive if any of them is."""
    for _ in range(2 if block > 1 else 0):
        merged = cells[::block].copy()
        for offset in range(1, block):
            part = cells[offset::block]
            merged[: len(part)] |= part
        cells = merged.T
    return cells


def enlarge(shaded: Shades, scale: int) -> Shades:
    """Each cell as a square of pixels, with grid lines if there is room."""
    pixels = shaded.repeat(scale, axis=1).repeat(scale, axis=0)
    if scale >= LINES_FROM:
        pixels[::scale] = pixels[:, ::scale] = pixels[-1] = pixels[:, -1] = LINE
    return pixels


def picture(cells: NDArray[Any], side: int = 480) -> bytes:
    """A PNG about `side` pixels on its longer side."""
    cells = shrink(cells, -(-max(cells.shape) // (2 * side)))
    pixels = enlarge(shades(cells), min(36, max(1, side // max(cells.shape))))
    paletted(pixels).save(file := io.BytesIO(), "png")
    return file.getvalue()


def paletted(pixels: Shades, colors: Sequence[str] = COLORS) -> "Image":
    from PIL.Image import fromarray

    image = fromarray(pixels)
    image.putpalette(bytes.fromhex("".join(colors).replace("#", "")))
    return image
