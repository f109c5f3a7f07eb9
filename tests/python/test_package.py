import ast
import importlib.metadata
import importlib.util
import re
import subprocess
import sys
from pathlib import Path

import pytest

import spherelab

PACKAGE = Path(spherelab.__file__).parent


def test_only_the_c_and_cxx_libraries_come_from_the_system():
    for binary in (*PACKAGE.glob("_core*.so"), PACKAGE / "bin/spherelab"):
        paths = re.findall(r"=> (\S+)", subprocess.check_output(["ldd", binary], text=True))
        outside = {
            Path(it).name.split(".so")[0] for it in paths if PACKAGE.parent not in Path(it).parents
        }
        assert any("libtbb" in path for path in paths)
        assert outside <= {
            f"lib{it}" for it in ("c", "m", "dl", "rt", "pthread", "z", "gcc_s", "stdc++")
        }


def test_the_gpu_code_is_packed():
    """Unpacked, it would take a wheel with the usual architectures past 40 MB."""
    library = (PACKAGE / "lib/libspherelab_whole.so").read_bytes()
    assert b".entry spherelab_render_studio_grid" not in library


def test_the_version_is_the_commands():
    said = subprocess.check_output([sys.executable, "-m", "spherelab", "--version"], text=True)
    assert spherelab.__version__ == importlib.metadata.version("spherelab") == said.split()[1]


def test_the_compilers_and_their_headers_come_from_nvidias_wheels(command):
    if not importlib.util.find_spec("nvidia"):
        pytest.skip("the extra called cuda is not installed")
    Path("a.cu").write_text(
        "#include <curand_kernel.h>\n"
        "#include <cuda/std/array>\n"
        "__global__ void draw(float* out, curandState* state) { *out = curand_uniform(state); }\n"
    )
    assert "draw" in str(command("kernel", "--kernel=a.cu", "--backend=lto"))
    findings = str(command("doctor"))
    for library in ("libnvrtc", "libnvJitLink"):
        assert re.search(rf"/nvidia/\w+/lib/{library}", findings)
    Path("b.cu").write_text("#define curandStateXORWOW 1\n#include <curand_kernel.h>\n")
    program = [sys.executable, "-m", "spherelab", "kernel", "--kernel=b.cu"]
    assert re.search(
        r"/nvidia/\w+/include/curand",
        subprocess.run(program, capture_output=True, text=True).stderr,
    )


def test_the_stub_has_the_names_that_the_module_has():
    def compare(node, real):
        stubs = {it.name: it for it in node.body if isinstance(it, ast.ClassDef | ast.FunctionDef)}
        public = [{name for name in names if name[0] != "_"} for names in (stubs, vars(real))]
        assert public[0] == public[1]
        for name, stub in stubs.items():
            if isinstance(stub, ast.ClassDef):
                compare(stub, getattr(real, name))

    compare(ast.parse((PACKAGE / "_core.pyi").read_text()), spherelab._core)


def test_a_users_code_is_type_checked():
    pytest.importorskip("mypy")
    Path("user.py").write_text("import spherelab\nspherelab.load('a').render().hash + 1\n")
    said = subprocess.run([sys.executable, "-m", "mypy", "user.py"], capture_output=True, text=True)
    assert '("str" and "int")' in said.stdout


def test_the_notebook_runs_and_shows_its_pictures(root):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    notebook = nbformat.read(root / "assets/notebooks/galaxies.ipynb", as_version=4)
    nbclient.NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert len({it.data["image/png"] for it in outputs if "data" in it}) == 3
    assert Path("galaxies.png").exists()
