import re
from pathlib import Path

import numpy as np
import pytest

import spherelab
from spherelab import Material, Scene


def hashed(*arrays, **keywords):
    return Scene(*arrays, **keywords).render("cpu", size=(48, 32), samples=2).hash


def test_radii_and_colours_give_the_picture_of_a_table(centers, table, hash_of):
    radii, colors = np.linspace(0.3, 1, 60), centers / np.float32(10)
    red, green, blue = colors.T
    expected = hash_of(table(centers, radius=radii, red=red, green=green, blue=blue))
    assert hashed(centers, radii, colors) == expected
    assert hashed(centers, radii) != expected


@pytest.mark.filterwarnings("ignore:.*radius:spherelab.Note")
def test_a_missing_radius_is_guessed_as_for_a_file(centers, hash_of):
    np.save("a.npy", centers)
    assert hashed(centers) == hash_of("a.npy")


def test_every_layout_of_the_same_numbers_gives_one_picture():
    plain = np.arange(30, dtype=np.float32).reshape(10, 3) ** 2 % 11
    padded = np.pad(plain, ((0, 0), (0, 1)))
    unaligned = np.frombuffer(b"\0" + plain.tobytes(), np.float32, offset=1).reshape(10, 3)
    layouts = [plain.tolist(), np.asfortranarray(plain), padded[:, :3], unaligned]
    layouts += [
        plain[::-1].copy()[::-1],
        *(plain.astype(it) for it in (">f8", "f2", "i8", "u1", "O")),
    ]
    assert {hashed(layout, 1) for layout in layouts} == {hashed(plain, 1)}
    assert hashed(plain[:, :2], 1) == hashed(plain * [1, 1, 0], 1)


def test_colours_may_be_names_hex_digits_or_bytes(centers):
    spellings = ["teal", "#008080", ["teal"] * 60, np.array([0, 128, 128], np.uint8)]
    assert len({hashed(centers, 1, color) for color in spellings}) == 1
    assert hashed(centers, 1, "teal") == hashed(centers, 1, style={"all": {"color": "teal"}})
    assert hashed(centers, 1, "teal") != hashed(centers, 1, "red")


def test_types_and_columns_are_styled_as_in_a_file(centers, table, hash_of):
    types, heat, grain = ["A", "G", "Q"] * 20, np.linspace(-1, 3, 60), ["fine", "coarse"] * 30
    name = table(centers, radius=[0.7] * 60, type=types, heat=heat, grain=grain)
    scene = Scene(centers, 0.7, types=types, columns={"heat": heat, "grain": grain})
    assert {"type", "heat", "grain"} <= set(scene.columns)
    for flags, keywords in [
        (["--colors=A=red,G=0,1,0"], {"colors": {"A": "red", "G": (0, 1, 0)}}),
        (["--color-by=heat", "--hide=A,Q"], {"color_by": "heat", "hide": ["A", "Q"]}),
        (["--color-by=grain", "--select=heat > 0"], {"color_by": "grain", "select": "heat > 0"}),
        (["--style=grain == fine: opacity=0.3"], {"style": {"grain == fine": {"opacity": 0.3}}}),
        (
            ["--radius=A=1.5", "--view=-x", "--floor"],
            {"radius": {"A": 1.5}, "view": "-x", "floor": True},
        ),
    ]:
        picture = scene.render("cpu", size="48x32", samples=2, **keywords)
        assert picture.hash == hash_of(name, *flags), flags


def test_columns_may_be_vectors_a_structured_array_or_masked(centers):
    speed = np.linalg.norm(centers.astype(float), axis=1)
    expected = hashed(centers, 1, columns={"s": speed}, color_by="s")
    assert hashed(centers, 1, columns={"velocity": centers}, color_by="speed") == expected
    assert (
        hashed(centers, 1, columns=np.rec.fromarrays([speed], names="s"), color_by="s") == expected
    )
    assert hashed(centers, 1, columns={"f": centers}, color_by="f.y") == hashed(
        centers, 1, color_by="y"
    )
    masked = Scene(centers, 1, columns={"s": np.ma.masked_greater(speed, 9)}, select="s > 0")
    kept = hashed(centers[speed <= 9], 1)
    assert masked.render("cpu", size=(48, 32), samples=2).hash == kept


def test_elements_bonds_and_a_cell_are_those_of_a_file(hash_of):
    Path("a.xyz").write_text('3\nLattice="5 0 0 0 6 0 0 0 7"\nO 2 2 2\nH 3 2 2\nH 2 3 2\n')
    water, types = [(2, 2, 2), (3, 2, 2), (2, 3, 2)], ["O", "H", "H"]
    expected = hash_of("a.xyz", "--bonds", "--cell", "--replicate=2,1,1")
    given = {"types": types, "cell": (5, 6, 7), "replicate": (2, 1, 1)}
    assert hashed(water, bonds=True, **given) == expected
    assert hashed(water, bonds=[(0, 1), (2, 0)], **given) == expected
    assert hashed(water, bonds=[(0, 1), (1, 2)], **given) != expected


def test_materials_are_those_of_a_file(centers, table, hash_of):
    names = ["metal", "glass", "diffuse"] * 20
    expected = hash_of(
        table(centers, radius=[1] * 60, material=names, ior=[1.3] * 60), "--style=all: color=pink"
    )
    each = ["metal", Material("glass", ior=1.3), Material()] * 20
    assert hashed(centers, 1, "pink", materials=each) == expected
    by_type = {1: "metal", 2: Material("glass", ior=1.3)}
    assert hashed(centers, 1, "pink", types=[1, 2, 3] * 20, materials=by_type) == expected


def test_a_lamp_shines():
    scene = Scene([(0, 0, 0)], 1, "black", materials=Material(emission=(3, 2, 1)))
    pixels = np.asarray(scene.render("cpu", size=(9, 9), samples=1))
    assert pixels[4, 4].tolist() == [3, 2, 1, 1]


def test_no_particles_give_the_background(small):
    with pytest.warns(spherelab.Note, match="no particles"):
        scene = Scene([], **small)
    assert (np.asarray(scene.render("cpu")) == 1).all()


class OnAnotherDevice:
    def __dlpack_device__(self):
        return (10, 0)


TWO = [(0, 0, 0), (1, 1, 1)]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"centers": None}, "not None"),
        ({"centers": "a.pdb"}, "spherelab.load"),
        ({"centers": np.zeros(6)}, "(N, 3), not (6,)"),
        ({"centers": np.zeros((3, 8))}, "centers.T"),
        ({"centers": np.zeros((8, 4))}, "[:, :3]"),
        ({"centers": np.zeros((2, 8, 3))}, "Scene.move"),
        ({"centers": [(0, 0, 0), (1, 1)]}, "cannot be made an array"),
        ({"centers": np.zeros((2, 3), complex)}, "not complex128"),
        ({"centers": [("a", "b", "c")]}, "not text"),
        ({"centers": object()}, "real numbers"),
        ({"centers": OnAnotherDevice()}, "NVIDIA GPU"),
        ({"centers": [(0, 0, 0), (0, np.nan, 0)]}, "sphere 1: center must be a finite"),
        ({"radii": [1, 2, 3]}, "3 radii for 2 spheres"),
        ({"radii": []}, "radii is empty"),
        ({"radii": [1, 1e300]}, "sphere 1: radius"),
        ({"radii": np.ones((2, 3))}, "radii must have the shape"),
        ({"colors": np.ones((2, 4))}, "alpha"),
        ({"colors": [0.1, 0.2]}, "color_by"),
        ({"colors": (255, 0, 0)}, "uint8"),
        ({"colors": np.ones((3, 3))}, "3 colours for 2 spheres"),
        ({"colors": "tael"}, 'did you mean "teal"'),
        ({"types": ["A"]}, "1 types for 2 spheres"),
        ({"types": "Fe"}, "types must have the shape"),
        ({"columns": [1, 2]}, "dict of arrays"),
        ({"columns": {"heat": [1, 2, 3]}}, '3 values of "heat"'),
        ({"columns": {"radius": [1, 2]}}, "that name is kept for"),
        ({"columns": {"heat": [1, 2]}, "color_by": "haet"}, 'did you mean "heat"'),
        ({"bonds": [(0, 2)]}, "bond 0 has the index 2"),
        ({"bonds": [(0, -1)]}, "index -1"),
        ({"bonds": [(0.0, 1.0)]}, "integers"),
        ({"bonds": [0, 1]}, "(M, 2)"),
        ({"materials": "metl"}, 'did you mean "metal"'),
        ({"materials": [1, 2]}, "a material is"),
        ({"materials": ["metal"] * 3}, "3 materials for 2 spheres"),
        ({"materials": Material(roughness=0.5)}, "only for metal and glass"),
        ({"materials": {"A": "metal"}}, "need types"),
        ({"materials": {"A": "metal"}, "types": [1, 2]}, "no particle has"),
        ({"cell": np.ones(6)}, "three lengths"),
        ({"format": "xyz"}, "for files"),
        ({"device": -1}, "number of a GPU"),
        ({"frame": 1}, "no frame 1"),
    ],
)
def test_a_mistake_is_an_error_that_names_it(keywords, message):
    with pytest.raises(spherelab.InputError, match=re.escape(message)):
        Scene(**{"centers": TWO, "radii": 1, **keywords})


def test_radii_by_type_are_the_setting(centers, small):
    def drawn(**keywords):
        return Scene(centers, types=[1, 2] * 30, **keywords, **small).render("cpu").hash

    assert drawn(radii={1: 0.2, 2: 1}) == drawn(radii=[0.2, 1] * 30)


def test_a_negative_radius_is_noted(centers):
    with pytest.warns(spherelab.Note, match="negative radius"):
        Scene(centers, centers[:, 0] - 5)
