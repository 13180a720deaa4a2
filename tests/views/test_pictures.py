"""show and animate."""

from itertools import combinations

import matplotlib
import numpy as np
import pytest
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from PIL import Image, ImageSequence

from lifekit import Board, animate, pattern, show
from lifekit.formats import png
from lifekit_classroom.views import animation
from tests.corpus import define
from tests.views.talk import BLINKER, SOUP, wrapping


def durations(movie, path):
    movie.save(path)
    with Image.open(path) as image:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def apart_and_inside(figure, texts):
    figure.canvas.draw()
    boxes = [text.get_window_extent() for text in texts]
    inside = all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 and box.y1 <= figure.bbox.y1 for box in boxes)
    return inside and not any(one.padded(4).overlaps(other.padded(4)) for one, other in combinations(boxes, 2))


def test_show_writes_counts_on_the_given_axes():
    ax = Figure().subplots()
    assert show([[1, 1, 1], [0, 0, 0]], counts=True, ax=ax) is ax
    assert "".join(text.get_text() for text in ax.texts) == "121232"


def test_a_title_is_drawn_on_the_users_axes_for_any_generation():
    titles = [show(SOUP, [n], title="mine", ax=Figure().subplots()).get_title() for n in (0, 5)]
    assert titles == ["mine", "mine"]


def test_show_writes_counts_on_an_infinite_board():
    texts = show(pattern("block"), counts=True).figure.axes[0].texts
    assert "".join(text.get_text() for text in texts) == "1221233223321221"


def test_show_takes_generations_from_a_generator():
    assert repr(show(BLINKER, (2 * n for n in range(3)))) == repr(show(BLINKER, [0, 2, 4]))


def test_show_lays_generations_out_as_a_strip():
    axes = show(BLINKER, [0, 1, 7]).figure.axes
    assert [ax.get_title() for ax in axes] == ["Generation 0", "Generation 1", "Generation 7"]
    assert np.array_equal(axes[2].images[0].get_array(), BLINKER.step().cells)


@pytest.mark.parametrize("generations", [5, [0, 12, 200, 2100, 2200, 23000], 23])
def test_the_titles_of_a_strip_stay_apart(generations):
    figure = show(BLINKER, generations).figure
    assert apart_and_inside(figure, [ax.title for ax in figure.axes])


@pytest.mark.parametrize("generations", [0, 2])
def test_counts_on_a_large_board_can_be_read(generations):
    figure = show(Board.random(30, 30), generations, counts=True).figure
    assert min(text.get_fontsize() for text in figure.axes[0].texts) >= 11
    assert generations or figure.bbox.height <= 620


def test_a_strip_of_a_large_board_has_a_pixel_for_every_dot():
    ax = show(Board.empty(500, 500).place(pattern("block"), 301, 301), 5).figure.axes[0]
    dots = ax.images[0].get_array()
    assert dots.any() and len(dots) <= ax.bbox.height


SETTINGS = {"image.origin": "lower", "axes.grid": True, "font.size": 30, "savefig.bbox": "tight", "xtick.top": True}


@pytest.mark.parametrize("view", [show, lambda board: animate(board, 2, step=wrapping, curve=True)])
def test_the_users_matplotlib_settings_change_no_picture(view):
    with matplotlib.rc_context(SETTINGS):
        theirs = view(SOUP)._repr_mimebundle_()
    assert theirs == view(SOUP)._repr_mimebundle_()


def test_row_0_is_at_the_top_of_the_users_own_axes():
    with matplotlib.rc_context(SETTINGS):
        assert show(SOUP, ax=Figure().subplots()).yaxis_inverted()


@pytest.mark.parametrize("suffix", ["png", "gif"])
@pytest.mark.parametrize(
    "start", [SOUP, Board.empty(4, 4, "B0/S"), Board.empty(4, 4)], ids=["soup", "blank first", "still"]
)
def test_every_frame_of_an_animation_shows_its_generation(start, suffix, tmp_path):
    movie = animate(start, 12, curve=True)
    movie.save(tmp_path / f"life.{suffix}")
    (top, left), scale = movie.pages.places[0], movie.pages.scale
    with Image.open(tmp_path / f"life.{suffix}") as image:
        assert image.n_frames == 13
        for generation, frame in enumerate(ImageSequence.Iterator(image)):
            dark = np.asarray(frame.convert("RGB"))[top + scale // 2 :: scale, left + scale // 2 :: scale, 0] < 99
            assert np.array_equal(dark[: start.rows, : start.columns], start.step(generation).cells)


def test_the_funcanimation_has_the_same_frames(tmp_path):
    movie = animate(SOUP, 3)
    assert isinstance(movie.animation, FuncAnimation)
    movie.animation.save(tmp_path / "theirs.gif", writer="pillow")
    movie.save(tmp_path / "ours.gif")
    with Image.open(tmp_path / "theirs.gif") as theirs, Image.open(tmp_path / "ours.gif") as ours:
        for one, other in zip(ImageSequence.Iterator(theirs), ImageSequence.Iterator(ours), strict=True):
            assert np.array_equal(one.convert("RGB"), other.convert("RGB"))


@pytest.mark.parametrize("suffix", ["png", "gif"])
def test_the_first_difference_is_ringed_and_held(suffix, tmp_path):
    movie = animate(SOUP, 3, step=wrapping, fps=10)
    assert durations(movie, tmp_path / f"life.{suffix}") == [100, 3000, 100, 100]
    assert [png.MARK in np.asarray(movie.pages[index]) for index in range(4)] == [False, True, False, False]


@pytest.mark.parametrize("fps", [8, 34, 40, 49, 50])
def test_a_gif_plays_at_the_speed_that_was_asked_for(fps, tmp_path):
    times = durations(animate(BLINKER, fps - 1, fps=fps), tmp_path / "life.gif")
    assert sum(times) == 1000 and min(times) >= 20  # Browsers slow a shorter frame to 100 ms.


@pytest.mark.parametrize("suffix", ["png", "gif"])
def test_an_animation_of_no_generations_has_one_frame(suffix, tmp_path):
    animate(BLINKER, 0).save(tmp_path / f"life.{suffix}")
    with Image.open(tmp_path / f"life.{suffix}") as image:
        assert image.n_frames == 1


def test_a_long_function_name_gets_room():
    name = "play_life_with_a_name_that_goes_on_and_on_and_on"
    page = np.asarray(animate([[1, 1]], 1, step=define(f"def {name}(board): return board", name)).pages[0])
    assert (page[:, -5:] == page[0, 0]).all() and page.shape[1] > 2 * 420


def test_an_animation_too_big_to_embed_says_what_to_do(monkeypatch):
    monkeypatch.setattr(animation, "MOST_EMBEDDED", 1000)
    data, _ = animate(SOUP)._repr_mimebundle_()
    assert list(data) == ["text/plain"] and ".save(" in data["text/plain"]
