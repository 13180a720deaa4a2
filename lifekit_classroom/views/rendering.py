"""Draw the pages of an animation with Pillow, which is many times quicker at it than matplotlib."""

import io
import textwrap
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.ticker import EngFormatter, MaxNLocator
from PIL import Image, ImageDraw, ImageFont

from lifekit.engine import Cells
from lifekit.formats import png
from lifekit_classroom.views.plots import new_figure
from lifekit_classroom.views.windows import Cell

# After the cells' colors come grays from white to black, for the soft edges of letters. 16 colors take 4 bits each.
_GRAYS = [f"#{gray:02x}{gray:02x}{gray:02x}" for gray in range(255, 0, -30)]
_PALETTE = bytes.fromhex("".join([*png.COLORS, *_GRAYS, "#ff00ff"]).replace("#", ""))
_WHITE, _INK, _CLEAR = 6, 14, 15  # A clear pixel lets the page before it show through.
_HEADING, _MARGIN, _LINE, _CURVE = 40, 12, 24, 400  # In pixels. _LINE is a line of text.


@dataclass(frozen=True)
class Snapshot:
    """One generation of an animation."""

    dots: list[Cells]  # For each board.
    caption: str
    population: int
    wrong_dot: Cell | None


class Renderer:
    """The picture of each shot. A pixel holds an index into the palette. What stays the same is drawn once."""

    def __init__(self, shots: list[Snapshot], titles: tuple[str, ...], note: str, curve: bool, changes: bool) -> None:
        self.shots, self.changes = shots, changes
        self._font = cache(partial(ImageFont.truetype, findfont(FontProperties())))  # The user's, for their alphabet.
        rows, columns = shots[0].dots[0].shape
        side = 480 if len(titles) == 1 and not curve else 400
        # Pixels for each dot, from 1 to 40. A wide, low board may be 160 pixels wider than a square one.
        self.scale = scale = max(1, min(40, max(side // max(rows, columns), (side + 160) // max(columns, 2 * rows))))
        top, height = _HEADING + (_LINE if any(titles) else 0), max(rows * scale, 260 if curve else 0)
        slot = max(columns * scale, *(round(self._font(18).getlength(each)) for each in titles))
        self.places = [(top, _MARGIN + n * (slot + _MARGIN)) for n in range(len(titles))]
        width = max(420, _MARGIN + len(titles) * (slot + _MARGIN) + (_CURVE if curve else 0))
        lines = textwrap.wrap(note, width // 10, max_lines=6)
        self._background = Image.new("L", (width, top + height + _MARGIN + _LINE * len(lines)), _WHITE)
        for (_, x), title in zip(self.places, titles):
            self._write(x, _HEADING, title, 18, "la")
        self._write(_MARGIN, top + height + 8, "\n".join(lines), 16, "la")
        self._curve = self._draw_axes(width - _CURVE + 60, top + 6, _CURVE - 85, height - 50) if curve else []

    def _write(self, x: float, y: float, text: str, size: int, anchor: str) -> None:
        ImageDraw.Draw(self._background).text((x, y), text, _INK, self._font(size), anchor)

    def _draw_axes(self, left: int, top: int, width: int, height: int) -> list[tuple[float, float]]:
        """Draw the axes of the population's curve, and give its points."""
        last, most, bottom = max(1, len(self.shots) - 1), max(shot.population for shot in self.shots) + 1, top + height
        ImageDraw.Draw(self._background).line([(left, top), (left, bottom), (left + width, bottom)], _INK)
        self._write(left, top - 14, "population", 16, "ms")
        self._write(left + width / 2, bottom + 24, "generation", 16, "ma")
        ticks = MaxNLocator(5, integer=True).tick_values
        for n in [n for n in ticks(0, last) if n <= last]:
            self._write(left + width * n / last, bottom + 4, f"{n:.0f}", 14, "ma")
        for n in [n for n in ticks(0, most) if n <= most]:
            self._write(left - 6, bottom - height * n / most, EngFormatter(sep="")(n), 14, "rm")
        return [
            (left + width * n / last, bottom - height * shot.population / most) for n, shot in enumerate(self.shots)
        ]

    def __getitem__(self, index: int) -> Image.Image:
        shot, page = self.shots[index], self._background.copy()
        before = self.shots[max(index - 1, 0)] if self.changes else shot
        pen = ImageDraw.Draw(page)
        pen.text((_MARGIN, 6), shot.caption, _INK, self._font(20))
        if self._curve:
            pen.line(self._curve[: index + 1], png.BORN, 3)
        for (top, left), dots, old_dots in zip(self.places, shot.dots, before.dots):
            page.paste(Image.fromarray(png.enlarge(png.shades(dots, old_dots), self.scale)), (left, top))
            if shot.wrong_dot:
                y, x = top + shot.wrong_dot[0] * self.scale, left + shot.wrong_dot[1] * self.scale
                pen.rectangle((x - 3, y - 3, x + self.scale + 2, y + self.scale + 2), outline=png.MARK, width=4)
        return page

    def encode(self, kind: str, durations: list[float]) -> bytes:
        """A "gif" or an animated "png", whose pages stay for these numbers of milliseconds."""
        images, last = [], None
        for index in range(len(self.shots)):
            page = changed = np.asarray(self[index])
            if kind == "png" and last is not None:
                # A PNG frame leaves clear what has not changed, and is laid over the one before.
                changed = np.maximum(page, (page == last) * np.uint8(_CLEAR))  # np.where takes several times as long.
            images.append(_colored(Image.fromarray(changed)))
            last = page
        options: dict[str, Any] = {"blend": 1, "transparency": _CLEAR} if kind == "png" else {}
        options["duration"] = durations if len(durations) > 1 else durations[0]
        images[0].save(file := io.BytesIO(), kind, save_all=True, append_images=images[1:], loop=0, **options)
        return file.getvalue()

    def animation(self, order: list[int], fps: int) -> FuncAnimation:
        figure = new_figure(*self._background.size)
        image = figure.figimage(np.asarray(self._background), origin="upper")

        def turn_to(index: int) -> list[Any]:
            image.set_data(np.asarray(_colored(self[index]).convert("RGB")))
            return [image]

        return FuncAnimation(figure, turn_to, order, interval=1000 / fps)


def _colored(page: Image.Image) -> Image.Image:
    page.putpalette(_PALETTE)
    return page
