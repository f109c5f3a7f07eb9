import gc
from pathlib import Path

import numpy as np
import pytest

import spherelab
from spherelab import Scene

pytestmark = pytest.mark.usefixtures("gpu")

BACKENDS = ["aot", "ptx", "nvrtc", "lto", "cpu"]
VIEW = {
    "eye": (5, -30, 9),
    "target": (5, 5, 5),
    "up": "z",
    "ao_distance": 8,
    "size": (48, 32),
    "samples": 2,
}
TINT = """
__device__ Vec3 shade(const SurfacePoint& point) {
  return Vec3{1, 1, 1} * point.parameter("grey", 0.5, 0, 1) * SCALE;
}
"""


@pytest.fixture(params=["cupy", "torch", "jax"])
def library(request, monkeypatch):
    """Functions to the GPU, from DLPack, and back to NumPy."""
    monkeypatch.setenv("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    module = pytest.importorskip(request.param)
    if request.param == "cupy":
        return module.asarray, module.from_dlpack, module.asnumpy
    if request.param == "torch":
        return (
            lambda it: module.tensor(it, device="cuda"),
            module.from_dlpack,
            lambda it: it.cpu().numpy(),
        )
    return module.numpy.asarray, module.numpy.from_dlpack, np.asarray


def on_host(centers, **style):
    return Scene(centers, 0.8, **style, **VIEW).render("cpu")


def test_arrays_on_the_gpu_give_the_same_bits_on_every_backend(library, centers):
    to_gpu, _, _ = library
    scene = Scene(to_gpu(centers), to_gpu(np.full(60, 0.8, np.float32)), **VIEW)
    assert {scene.render(backend).hash for backend in BACKENDS} == {on_host(centers).hash}
    scene.move(to_gpu(centers / 2))
    assert {scene.render(backend).hash for backend in BACKENDS} == {on_host(centers / 2).hash}
    assert scene.render(color_by="z").hash == on_host(centers / 2, color_by="z").hash
    with pytest.warns(spherelab.Note, match="through the host"):
        scene.move(to_gpu(centers))
    assert scene.render(color_by="z").hash == on_host(centers, color_by="z").hash


def test_a_picture_stays_on_the_gpu_and_never_changes(library, centers):
    _, from_dlpack, to_numpy = library
    scene = Scene(centers, 0.8, **VIEW)
    pictures = [scene.render(seed=seed) for seed in range(12)]
    arrays = [from_dlpack(picture) for picture in pictures]
    arrays[-1] *= 0
    assert {int(array.__dlpack_device__()[0]) for array in arrays} == {2}
    assert pictures[-1].hash == on_host(centers, seed=11).hash
    assert np.array_equal(np.from_dlpack(pictures[-2], device="cpu"), on_host(centers, seed=10))
    del scene, pictures
    gc.collect()
    for seed in (0, 10):
        assert np.array_equal(to_numpy(arrays[seed]), on_host(centers, seed=seed))


def test_wrong_arrays_on_the_gpu_are_refused(library, centers):
    to_gpu, _, _ = library
    scene = Scene(centers, 0.8, types=[1] * 60, **VIEW)
    before = scene.render().hash
    for wrong, message in [
        (centers.T.copy(), "centers.T"),
        (centers[:, 0].copy(), "must have the shape"),
        (centers[:9], "60 types for 9"),
        (centers.astype(np.float16), "float32 or float64"),
        (centers.astype(np.int32), "float32 or float64"),
        (np.where(centers > 9, np.nan, centers), "must be finite"),
    ]:
        with pytest.raises(spherelab.InputError, match=message):
            scene.move(to_gpu(wrong))
    assert scene.render().hash == before


def test_views_and_tensors_with_gradients_are_read_in_place(centers):
    cupy, torch = pytest.importorskip("cupy"), pytest.importorskip("torch")
    scene = Scene(centers, 0.8, **VIEW)
    for view in [
        cupy.asarray(np.pad(centers, ((2, 0), (1, 1))))[2:, 1:4],
        cupy.asarray(centers.T.copy(), float).T,
        cupy.asarray(centers[::-1, ::-1].copy())[::-1, ::-1],
        torch.tensor(centers, device="cuda", requires_grad=True),
        torch.tensor(centers, requires_grad=True),
        torch.tensor(centers).pin_memory(),
    ]:
        scene.move(centers / 3)
        scene.render()
        scene.move(view)
        assert scene.render().hash == on_host(centers).hash


def test_centres_are_read_after_the_work_on_the_callers_stream_and_before_more(centers):
    cupy, torch = pytest.importorskip("cupy"), pytest.importorskip("torch")
    scene = Scene(centers / 3, 0.8, **VIEW)
    scene.render()
    source, stream = torch.tensor(centers, device="cuda"), torch.cuda.Stream()
    for export in (lambda it: it, cupy.from_dlpack):
        late = torch.zeros_like(source)
        exported = export(late)
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            torch.cuda._sleep(200_000_000)
            late.copy_(source)
            assert not stream.query()
            scene.move(exported)
            late.zero_()
        assert scene.render().hash == on_host(centers).hash


def test_a_shader_from_a_string_or_a_file_that_changes():
    scene = Scene([(0, 0, 0)], 1, size=(9, 9), samples=1, define={"SCALE": 2})

    def middle(*backend, **keywords):
        return np.asarray(scene.render(*backend, **keywords))[4, 4, 0]

    assert middle(shader=TINT) == middle("lto", shader=TINT) == 1
    assert middle(shader=TINT, param={"grey": 0.25}) == 0.5
    Path("a.cu").write_text(TINT)
    assert middle(shader="a.cu") == 1
    Path("a.cu").write_text(TINT.replace("SCALE", "SCALE * 3"))
    assert middle(shader="a.cu") == 3
    with pytest.raises(spherelab.BuildError, match=r"shader.cu\(3\)|shader.cu:3"):
        middle(shader=TINT.replace("SCALE", "undeclared"))


@pytest.mark.filterwarnings("ignore::spherelab.Note")  # The example has a stray double.
def test_a_kernel_from_a_string_is_explained_to_the_line(root):
    launch = (root / "assets/kernels/rim.toml").read_text().replace('source = "rim.cu"', "")
    kernel = (root / "assets/kernels/rim.cu").read_text()
    scene = spherelab.load("weekend", kernel=kernel, launch=launch, size=(160, 90))
    report = spherelab.diff(scene.render("nvrtc"), scene.render("nvrtc:fmad=true"), explain=True)
    assert report.differing > 0
    assert report.causes == ["fmad"]
    assert report.lines[0].text in kernel.splitlines()[report.lines[0].line - 1]


def test_diff_and_bench_try_every_backend(centers):
    scene = Scene(centers, 0.8, **VIEW)
    report = spherelab.diff(scene)
    assert report.identical
    assert {report.reference, *(row.name for row in report.results)} == set(BACKENDS)
    rows = spherelab.bench(scene, "nvrtc", sweep={"block": ["8x8", "16x8"]}, seconds=0.01).results
    assert [(row.backend, row.hash) for row in rows] == [
        (f"nvrtc:block={block}", report.hash) for block in ("8x8", "16x8")
    ]
