import gc
import json
from pathlib import Path

import numpy as np
import pytest

import spherelab


@pytest.fixture
def scene(small):
    return spherelab.load("weekend", backend="cpu", **small)


def test_a_picture_is_an_array_that_outlives_it(scene):
    picture = scene.render(background="transparent")
    pixels, copy = np.asarray(picture), np.array(picture)
    assert (pixels.shape, pixels.dtype) == ((32, 48, 4), np.float32)
    assert (pixels[0, 0, 3], pixels[-1, 0, 3]) == (0, 1)
    assert np.array_equal(np.from_dlpack(picture), pixels)
    assert (pixels.flags.writeable, copy.flags.writeable) == (False, True)
    del picture
    gc.collect()
    scene.render()
    assert np.array_equal(pixels, copy)


def test_a_notebook_gets_the_png_that_is_saved(scene, hash_of):
    picture = scene.render(label="one", exposure=1)
    picture.save(Path("a.png"))
    assert picture._repr_png_() == Path("a.png").read_bytes()
    hash_of("weekend", "--label=one", "--exposure=1")
    assert spherelab.diff("a.png", "out.png").identical
    assert (picture.to_8_bits().shape, picture.to_8_bits().dtype) == (picture.shape, np.uint8)
    with pytest.raises(spherelab.InputError, match="cannot write"):
        picture.save("missing/a.png")


def test_layers_are_arrays():
    scene = spherelab.Scene([(0, 0, 0), (9, 0, 0)], 1, eye=(9, 0, 5), target=(9, 0, 0), up="y")
    layers = scene.render("cpu", size=(9, 9), layers=["depth", "index"]).layers
    assert layers.keys() == {"depth", "index"}
    assert (layers["index"][4, 4], layers["depth"][4, 4]) == (1, pytest.approx(4, abs=0.05))


def test_diff_gives_the_commands_figures_as_plain_data(scene):
    first, second = scene.render(), scene.render(seed=1)
    assert spherelab.diff(first, scene.render()).differing == 0
    report = spherelab.diff(first, second, output="heat.png")
    assert report.differing == (np.asarray(first) != np.asarray(second)).any(axis=2).sum() > 0
    assert not report.identical
    assert f"{report.differing:,}" in str(report)
    assert json.loads(json.dumps(report))["flip"] == report.flip > 0
    assert Path("heat.png").exists()
    assert spherelab.diff(first, second, tolerance=1e9).identical


def test_diff_runs_a_scene_on_several_backends(scene):
    report = spherelab.diff(scene, backends="cpu,cpu", samples=1, pixel=(3, 20))
    assert report.identical
    assert report.hash == scene.render(samples=1).hash
    assert report.results[0].replay.pixel == [3, 20]


def test_only_builds_of_an_unchanged_scene_are_explained(scene):
    first, second, other = scene.render(), scene.render(), scene.render(seed=1)
    assert spherelab.diff(first, second, explain=True).causes == []
    assert scene.render(seed=1).hash == other.hash
    with pytest.raises(spherelab.InputError, match="different settings"):
        spherelab.diff(first, other, explain=True)
    scene.move(np.arange(3 * len(scene)).reshape(-1, 3))
    with pytest.raises(spherelab.InputError, match="render them again"):
        spherelab.diff(first, second, explain=True)


def test_diff_refuses_what_it_cannot_compare(scene):
    picture = scene.render()
    for other, keywords, message in [
        (None, {}, "second picture"),
        (np.asarray(picture), {}, "not ndarray"),
        (scene.render(size=(8, 8)), {}, "8x8"),
        (picture, {"samples": 2}, "for a scene"),
        (picture, {"overlay": "mask"}, "needs an output"),
        (picture, {"pixel": (-1, 0)}, "pixel must be"),
    ]:
        with pytest.raises(spherelab.InputError, match=message):
            spherelab.diff(picture, other, **keywords)


def test_bench_gives_a_report_that_the_command_reads(scene, small, command):
    report = spherelab.bench("weekend", ["cpu"], seconds=0.01, **small)
    (row,) = report.results
    assert (row.backend, row.hash) == ("cpu", scene.render().hash)
    flags = ["--backend=cpu", "--seconds=0.01", "--size=48x32", "--samples=2"]
    assert command("bench", "weekend", *flags)["results"][0]["settings"] == row.settings
    Path("before.json").write_text(json.dumps(report))
    (again,) = spherelab.bench(scene, "cpu", seconds=0.01, baseline="before.json").results
    assert again.baseline.kernel_ms.median == row.kernel_ms.median
