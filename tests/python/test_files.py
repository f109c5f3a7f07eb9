from pathlib import Path

import numpy as np
import pytest

import spherelab

PEPTIDE = """\
CRYST1   20.000   21.000   22.000  90.00  90.00 100.00 P 1           1
ATOM      1  N   GLY A   1       1.000   2.000   3.000  1.00 10.00           N
ATOM      2  CA  GLY A   1       2.375   2.500   3.000  1.00 20.00           C
ATOM      3  C   GLY A   1       3.250   1.250   3.000  1.00 25.50           C
ATOM      4  O   GLY A   1       4.500   1.375   3.000  1.00 30.00           O
HETATM    5  C   CMO B   2       9.000   9.000   9.000  1.00 40.00           C
HETATM    6  O   CMO B   2      10.125   9.000   9.000  1.00 40.00           O
HETATM    7  O   HOH B   3       6.000   6.000   6.000  1.00 50.00           O
CONECT    5    6
END
"""


def test_a_frame_is_the_commands(run_file, small, hash_of):
    scene = spherelab.load(run_file, color_by="heat", **small)
    assert (scene.frame_count, len(scene)) == (5, 3)
    for frame in (3, 1, -1):
        expected = hash_of(run_file, "--color-by=heat", f"--frame={frame}")
        assert scene.render("cpu", frame=frame).hash == expected


def test_a_movie_is_the_commands_even_if_the_scene_is_used_meanwhile(run_file, small, command):
    keys = [{"view": "-y"}, "view=1,-1,1 zoom=1.2"]
    flags = ["--color-by=heat", "--key=view=-y", f"--key={keys[1]}", "--size=48x32", "--samples=2"]
    command("render", run_file, "--frames=1:5:3", "-o", "%d.exr", *flags)
    scene = spherelab.load(run_file, color_by="heat", **small)
    still = scene.render("cpu").hash
    for frame, picture in zip((1, 4), scene.movie(slice(1, None, 3), "cpu", key=keys), strict=True):
        assert spherelab.diff(picture, f"{frame}.exr").identical
        assert scene.render("cpu").hash == still
    assert len({picture.hash for picture in scene.movie(backend="cpu")}) == 5
    with pytest.raises(spherelab.InputError, match="frames 0 to 4"):
        scene.movie(range(6))


def test_a_topology_goes_with_its_trajectory(small, hash_of):
    Path("a.pdb").write_text(PEPTIDE)
    np.save("b.npy", np.arange(42.0).reshape(2, 7, 3) % 8)
    scene = spherelab.load("b.npy", topology="a.pdb", **small)
    expected = hash_of("b.npy", "--topology=a.pdb", "--color-by=chain", "--frame=1")
    assert scene.render("cpu", color_by="chain", frame=1).hash == expected


def test_the_wheel_reads_the_formats_of_chemfiles():
    Path("neon.mol2").write_text("@<TRIPOS>MOLECULE\nneon\n1\n@<TRIPOS>ATOM\n1 Ne 0 0 0 Ne\n")
    assert len(spherelab.load("neon.mol2")) == 1


def test_ase_atoms_are_as_their_file(small, hash_of):
    build = pytest.importorskip("ase.build")
    atoms = build.bulk("NaCl", "rocksalt", a=5.5, cubic=True)
    atoms.set_initial_charges(np.arange(8) / 4)
    atoms.set_velocities(atoms.positions)
    atoms.write("a.extxyz")
    scene = spherelab.Scene(atoms, **small)
    assert scene.render("cpu").hash == hash_of("a.extxyz")
    assert "speed" in scene.columns
    picture = scene.render("cpu", cell=True, replicate=2, color_by="initial_charges")
    assert picture.hash == hash_of(
        "a.extxyz", "--cell", "--replicate=2", "--color-by=initial_charges"
    )
    atoms.positions[0] += 1
    scene.move(atoms)
    assert scene.render("cpu").hash != hash_of("a.extxyz")


@pytest.mark.filterwarnings("ignore::UserWarning:MDAnalysis")
def test_an_mdanalysis_group_is_as_its_file(small, hash_of):
    mda = pytest.importorskip("MDAnalysis")
    Path("a.pdb").write_text(PEPTIDE)
    universe = mda.Universe("a.pdb")
    for keywords, flags in [
        ({"color_by": "chain", "cell": True}, ["--color-by=chain", "--cell"]),
        ({"color_by": "bfactor", "hide": "water"}, ["--color-by=bfactor", "--hide=water"]),
        ({"bonds": True, "style": "ligand: color=red"}, ["--bonds", "--style=ligand: color=red"]),
    ]:
        picture = spherelab.Scene(universe, **keywords, **small).render("cpu")
        assert picture.hash == hash_of("a.pdb", *flags), flags
    ligand = spherelab.Scene(universe.select_atoms("resname CMO"), bonds=True, **small)
    assert ligand.render("cpu").hash == hash_of("a.pdb", "--bonds", "--select=ligand")


def test_camera_keys_film_a_still_as_the_command_does(centers, table, small, command):
    keys = ["view=-y", "frame=3 view=x zoom=1.5"]
    flags = [
        table(centers, radius=[1] * 60),
        "--size=48x32",
        "--samples=2",
        "--frames=all",
        "-o",
        "%d.exr",
    ]
    scene = spherelab.Scene(centers, 1, backend="cpu", **small)
    still = scene.render().hash
    for frames, given, more in (
        (None, keys, []),
        (range(6), ["view=-y", "zoom=2"], ["--pictures=6"]),
    ):
        report = command("render", *flags, *more, *(f"--key={key}" for key in given))
        hashes = [picture.hash for picture in scene.movie(frames, key=given)]
        assert hashes == [frame["hash"] for frame in report["frames"]]
        assert len(set(hashes)) == len(frames or range(4))
    scene.move(centers)
    assert scene.render().hash == still
    with pytest.warns(spherelab.Note, match="one frame"):
        assert len(list(scene.movie())) == 1


def test_a_tilde_is_the_home_folder(run_file, small, monkeypatch):
    monkeypatch.setenv("HOME", str(Path.cwd()))
    spherelab.load(f"~/{run_file}", **small).render("cpu").save("~/a.png")
    assert Path("a.png").is_file()


def test_results_of_atoms_that_have_changed_since_are_left_out():
    atoms = pytest.importorskip("ase.build").bulk("Cu", cubic=True)
    atoms.calc = pytest.importorskip("ase.calculators.emt").EMT()
    atoms.get_forces()
    assert "energies" in spherelab.Scene(atoms).columns
    atoms.rattle(0.2)
    with pytest.warns(spherelab.Note, match="did not take .*energies"):
        assert "energies" not in spherelab.Scene(atoms).columns
    with pytest.raises(spherelab.InputError, match=r"Scene\.move"):
        spherelab.Scene([atoms, atoms])


def test_a_movie_says_which_range_would_hold_a_brief_peak():
    head = "2\nProperties=species:S:1:pos:R:3:heat:R:1\nAr 0 0 0 0.5\n"
    Path("a.xyz").write_text("".join(f"{head}Ar 3 0 0 {9 if i == 1 else 2}\n" for i in range(2500)))
    scene = spherelab.load("a.xyz", color_by="heat", backend="cpu", size=(4, 4), samples=1)
    with pytest.warns(spherelab.Note, match=r"1 of 2500 frames.*`color_range='0\.5,9'` holds"):
        list(scene.movie())
    assert len(list(scene.movie(color_range="0.5,9"))) == 2500
