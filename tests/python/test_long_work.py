import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import spherelab

ENDLESS = {"size": (640, 480), "samples": 100_000}


class Enough(Exception):
    pass


def give_up(_task, _fraction):
    raise Enough


def test_progress_rises_to_one(small, capsys):
    heard = []
    scene = spherelab.load("weekend", backend="cpu", **small)
    scene.render(samples=64, progress=lambda *report: heard.append(report))
    assert heard == sorted(heard)
    assert heard[-1] == ("rendering on cpu", 1)
    assert capsys.readouterr().err == ""


def test_what_a_progress_function_raises_ends_any_work_and_leaves_the_scene(small):
    scene = spherelab.load("weekend", **small)
    before = scene.render("cpu").hash
    np.save("large.npy", np.zeros((1_000_000, 3), np.float32))
    for work in [
        lambda: scene.render("cpu", progress=give_up, **ENDLESS),
        lambda: spherelab.diff(scene, backends=["cpu", "cpu"], progress=give_up, **ENDLESS),
        lambda: spherelab.bench(scene, "cpu", progress=give_up, **ENDLESS),
        lambda: spherelab.load("large.npy", progress=give_up),
    ]:
        with pytest.raises(Enough):
            work()
    with pytest.raises(spherelab.InputError, match="own progress function"):
        scene.render("cpu", progress=lambda *_: scene.render("cpu"))
    assert scene.render("cpu").hash == before


def test_ctrl_c_ends_a_render_that_shows_its_bar():
    Path("long.py").write_text(
        "import spherelab\n"
        "scene = spherelab.load('weekend', backend='cpu')\n"
        "try:\n"
        f"    scene.render(progress=True, **{ENDLESS})\n"
        "except KeyboardInterrupt:\n"
        "    print(scene.render(size=(8, 6), samples=1).shape)\n"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell has what it runs in the background ignore the signal.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([sys.executable, "long.py"], **pipes, **heeding) as child:
        try:
            assert b"% rendering on cpu" in child.stderr.read(50)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=120)[0] == b"(6, 8, 4)\n"
        finally:
            child.kill()


def test_other_threads_run_during_a_render():
    """No thread is ever made to give up the GIL here, so the render must do that itself."""
    scene = spherelab.load("weekend", size=(160, 90), samples=16)
    begun, order = threading.Event(), []
    thread = threading.Thread(target=lambda: begun.wait() and order.append("other"))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        begun.set()
        scene.render("cpu")
        order.append("render")
    finally:
        sys.setswitchinterval(interval)
    thread.join()
    assert order == ["other", "render"]


def test_threads_may_share_a_scene(small):
    scene = spherelab.load("weekend", backend="cpu", **small)

    def hash_with(seed):
        return scene.render(seed=seed).hash

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(hash_with, range(12))) == list(map(hash_with, range(12)))
