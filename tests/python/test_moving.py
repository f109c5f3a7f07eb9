from pathlib import Path

import numpy as np
import pytest

import spherelab
from spherelab import Scene

VIEW = {
    "eye": (5, -30, 9),
    "target": (5, 5, 5),
    "up": "z",
    "ao_distance": 8,
    "size": (48, 32),
    "samples": 2,
}


@pytest.mark.parametrize(
    "style",
    [
        {},
        {"color_by": "z"},
        {"select": "x < 5"},
        {"bonds": [(0, 1), (2, 3)], "radius_scale": 1},
        {"cell": 10, "wrap": True},
    ],
)
def test_moving_gives_the_picture_of_a_new_scene(centers, style):
    scene = Scene(centers, 0.8, **style, **VIEW)
    before = scene.render("cpu").hash
    moved = centers[::-1] * np.float32(1.3)
    scene.move(moved)
    assert (
        before != scene.render("cpu").hash == Scene(moved, 0.8, **style, **VIEW).render("cpu").hash
    )


def test_a_new_style_keeps_the_new_centres(centers):
    scene = Scene(centers, 0.8, **VIEW)
    scene.render("cpu")
    scene.move(centers / 2)
    expected = Scene(centers / 2, 0.8, color_by="y", **VIEW).render("cpu").hash
    assert scene.render("cpu", color_by="y").hash == expected


def test_other_arrays_and_the_count_may_change(centers):
    scene = Scene(centers, 0.8, columns={"heat": centers[:, 0]}, color_by="heat", **VIEW)
    scene.render("cpu")
    scene.move(radii=0.5, columns={"heat": centers[:, 1]})
    assert scene.render("cpu").hash == Scene(centers, 0.5, color_by="y", **VIEW).render("cpu").hash
    scene.move(centers[:9], columns={"heat": centers[:9, 1]})
    assert len(scene) == 9
    assert (
        scene.render("cpu").hash == Scene(centers[:9], 0.5, color_by="y", **VIEW).render("cpu").hash
    )


def test_the_camera_is_framed_at_the_first_picture_and_then_stays(centers, small):
    scene = Scene(np.zeros((60, 3)), 1, backend="cpu", **small)
    scene.move(centers)
    assert scene.render().hash == Scene(centers, 1, **small).render("cpu").hash
    scene.move(centers + 1000)
    for keywords in ({}, {"samples": 3, "label": "t = 1"}, {"color_by": "x"}):
        assert (np.asarray(scene.render(**keywords)) == 1).all()
    scene.reframe()
    assert scene.render().hash == Scene(centers + 1000, 1, **small).render("cpu").hash


@pytest.mark.parametrize("color_by", ["heat", "x"])
def test_a_refused_move_leaves_the_scene(centers, color_by):
    scene = Scene(centers, 0.8, columns={"heat": centers[:, 0]}, color_by=color_by, **VIEW)
    scene.render("cpu")
    scene.move(centers / 2)
    before = scene.render("cpu").hash
    for keywords, message in [
        ({"centers": centers[:5]}, '60 values of "heat" for 5'),
        ({"centers": centers + np.inf}, "sphere 0"),
        ({"centers": centers, "bonds": [(0, 60)]}, "bond 0"),
        ({"bonds": True}, "is a setting"),
    ]:
        with pytest.raises(spherelab.InputError, match=message):
            scene.move(**keywords)
        assert (len(scene), scene.render("cpu").hash) == (60, before)
        assert scene.render("cpu", color_bar=False).hash == before


def test_a_files_atoms_move_with_their_bonds_and_hidden_ones():
    Path("a.xyz").write_text("".join(f"3\n\nC 0 0 0\nC {x} 5 5\nC {x} 6.5 5\n" for x in (3, 7)))
    style = {"bonds": True, "select": "index > 0", **VIEW}
    scene = spherelab.load("a.xyz", **style)
    last = scene.render("cpu", frame=-1).hash
    scene.render("cpu")
    moved = [(0, 0, 0), (4, 5, 5), (5.5, 5, 5)]
    scene.move(moved)
    assert scene.render("cpu").hash == Scene(moved, types=["C"] * 3, **style).render("cpu").hash
    with pytest.warns(spherelab.Note, match="takes the place of the particles that were moved"):
        assert scene.render("cpu", frame=-1).hash == last
    with pytest.raises(spherelab.InputError, match="2 centres for 3 spheres"):
        scene.move(moved[:2])


def test_only_the_centres_of_a_built_in_can_change(small):
    scene = spherelab.load("cloud:2", **small)
    before = scene.render("cpu").hash
    scene.move(np.arange(24).reshape(8, 3) / 20)
    assert scene.render("cpu").hash != before
    with pytest.raises(spherelab.InputError, match="only its centres"):
        scene.move(radii=2)


@pytest.mark.parametrize(
    "preview",
    [{"size": (20, 40)}, {"view": "x"}, {"zoom": 2}, {"floor": False}, {"integrator": "ao"}],
)
def test_a_preview_leaves_the_view_of_a_simulation(centers, small, preview):
    scene = Scene(centers, 0.8, floor=True, backend="cpu", **small)
    scene.render()
    scene.move(centers * 2)
    before = scene.render().hash
    assert scene.render(**preview).hash != before
    assert scene.render().hash == before
