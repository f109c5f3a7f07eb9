import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import spherelab


def test_keywords_hold_for_one_picture_and_set_for_all(small, hash_of):
    scene = spherelab.load("weekend", backend="cpu", **small)
    plain, zoomed = hash_of("weekend"), hash_of("weekend", "--zoom=2")
    assert [scene.render(zoom=np.float32(2)).hash, scene.render().hash] == [zoomed, plain]
    scene.set(zoom=2)
    assert [scene.render().hash, scene.render(zoom=None).hash] == [zoomed, plain]
    assert scene.settings == {**small, "backend": "cpu", "zoom": 2}


def test_each_picture_is_framed_as_the_command_frames_it(hash_of):
    Path("a.xyz").write_text('2\nLattice="9 0 0 0 4 0 0 0 4"\nC 1 1 1\nO 7 2 2\n')
    scene = spherelab.load(Path("a.xyz"), cell=True, samples=2, view="x", width=20)
    for flags, keywords in [
        (["--view=x", "--size=30x60"], {"size": (30, 60)}),
        (
            ["--eye=0,-30,2", "--depth-cue"],
            {"size": (48, 32), "eye": np.array([0, -30, 2]), "depth_cue": True},
        ),
        (
            ["--integrator=ao", "--axes"],
            {"size": (48, 32), "view": None, "integrator": "ao", "axes": True},
        ),
    ]:
        assert scene.render("cpu", **keywords).hash == hash_of("a.xyz", "--cell", *flags), flags


def test_every_flag_is_a_keyword():
    text = subprocess.check_output(
        [sys.executable, "-m", "spherelab", "render", "--help"], text=True
    )
    listed = re.findall(
        r"^  --([a-z-]+)", text[text.index("Camera") : text.index("Your own")], re.M
    )
    assert len(listed) > 60
    assert {name.replace("-", "_") for name in listed} <= spherelab.settings().keys()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"sampels": 4}, 'did you mean "samples"'),
        ({"colour_by": "x"}, 'did you mean "color_by"'),
        ({"backnd": "cpu"}, 'did you mean "backend"'),
        ({"radii": 2}, "an argument of Scene and move"),
        ({"radius": np.ones(60)}, "as radii="),
        ({"color_by": np.ones(60)}, 'color_by="value"'),
        ({"select": [True] * 60}, 'select="chosen == 1"'),
        ({"colors": "red"}, "takes a dict"),
        ({"background": (30, 30, 30)}, "sRGB as uint8"),
        ({"ao_distance": -1}, "`ao_distance` must be"),
        ({"integrator": "a --size b"}, '"a --size b"'),
        ({"select": "x --size y"}, "  x --size y"),
        ({"environment": "a --size b.hdr"}, "a --size b.hdr"),
        ({"qqq": 1}, "spherelab.settings()"),
        ({"samples": 0}, "samples"),
        ({"samples": 2.5}, "samples"),
        ({"samples": object()}, "samples cannot be object"),
        ({"size": 800}, "size"),
        ({"ortho": "yes"}, "true or false"),
        ({"eye": (1, 2)}, "three numbers"),
        ({"eye": (1, 2, 3), "target": (1, 2, 3)}, "same point"),
        ({"color_by": "heat"}, "unknown column"),
        ({"label": "a\0b"}, "null character"),
        ({"backend": "nvrct"}, 'did you mean "nvrtc"'),
        ({"backend": 1}, "backend must be a string"),
        ({"progress": 1}, "progress must be"),
    ],
)
def test_a_mistake_names_itself_and_leaves_the_scene(centers, small, keywords, message):
    scene = spherelab.Scene(centers, 1, cell=10, **small)
    before = scene.render("cpu").hash
    with pytest.raises(spherelab.InputError, match=re.escape(message)):
        scene.render(**keywords)
    assert scene.render("cpu").hash == before


def test_a_refused_set_is_not_kept(centers):
    scene = spherelab.Scene(centers, 1)
    with pytest.raises(ValueError, match="fov"):
        scene.set(samples=3, fov=500)
    assert scene.settings == {}


def test_a_setting_that_does_nothing_is_a_warning_at_the_callers_line(centers, small):
    with pytest.warns(spherelab.Note, match="matches no particle") as caught:
        spherelab.Scene(centers, 1, style="x > 99: color=red", **small)
    assert caught[0].filename == __file__


def test_errors_have_the_commands_exit_codes(small):
    with pytest.raises(spherelab.Error, match="cannot read") as missing:
        spherelab.load("missing\udce4.xyz")
    with pytest.raises(spherelab.UnavailableError) as unavailable:
        spherelab.load("classic", device=999).render("aot", **small)
    assert (missing.value.code, pickle.loads(pickle.dumps(unavailable.value)).code) == (2, 3)


def test_three_bytes_are_srgb_in_every_setting(centers, small):
    scene = spherelab.Scene(centers, 1, types=["A", "B"] * 30, backend="cpu", **small)

    def drawn_in(color):
        style = {"x > 5": {"color": color}}
        return scene.render(background=color, colors={"A": color}, style=style).hash

    assert drawn_in(np.array([30, 1, 200], np.uint8)) == drawn_in("#1e01c8") != drawn_in((1, 0, 1))


def test_advice_names_keywords_that_work(centers, small):
    with pytest.warns(spherelab.Note, match="half of the given radii; `radius_scale=2` restores"):
        spherelab.Scene(centers, 0.3, bonds=[(0, 1)])
    picture = spherelab.Scene(centers, 1, **small).render("cpu", layers="depth")
    with pytest.raises(spherelab.InputError, match="`layers='none'`"):
        picture.save("a.png")


def test_a_copy_never_shares_a_scenes_state(centers, small):
    scene = spherelab.Scene(centers, 1, **small)
    for duplicate in (copy.copy, copy.deepcopy, pickle.dumps):
        with pytest.raises(TypeError, match="make another"):
            duplicate(scene)
    picture = scene.render("cpu")
    assert copy.deepcopy([picture])[0].hash == picture.hash
    with pytest.raises(TypeError, match="to_8_bits"):
        pickle.dumps(picture)
