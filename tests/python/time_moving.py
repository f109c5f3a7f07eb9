"""Prints what moving a million spheres on the GPU and rendering again costs, in ms."""

import importlib
import os
import sys
import time

import numpy as np

import spherelab

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
lattice = np.indices((100, 100, 100), np.float32).reshape(3, -1).T.copy()
random = np.random.default_rng(0)
states = [lattice + random.uniform(0, 0.2, lattice.shape).astype(np.float32) for _ in range(2)]

print("library   whole    tree  kernel    rest")
for name in sys.argv[1:] or ["cupy", "torch", "jax.numpy"]:
    library = importlib.import_module(name)
    arrays = [
        library.asarray(it, **({"device": "cuda"} if name == "torch" else {})) for it in states
    ]
    scene = spherelab.Scene(arrays[0], radii=0.4, size=(1920, 1080), samples=16, backend="aot")
    rows = []
    for step in range(110):
        start = time.perf_counter()
        scene.move(arrays[step % 2])
        picture = scene.render()
        on_gpu = library.from_dlpack(picture)
        whole = 1000 * (time.perf_counter() - start)
        rest = whole - picture.tree_ms - picture.kernel_ms
        rows.append((whole, picture.tree_ms, picture.kernel_ms, rest))
    print(f"{name[:5]:7}", *(f"{ms:7.2f}" for ms in np.median(rows[10:], axis=0)))
