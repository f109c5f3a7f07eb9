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
        ({"radii": 2}, "another call"),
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
