"""ASE's and MDAnalysis' atoms, known by what they have, so that neither is imported."""

from typing import Any

import numpy as np

from ._errors import InputError, warn_of
from ._particles import Particles

RESERVED = ("numbers", "positions", "type", "x", "y", "z", "radius", "index")
MDANALYSIS_COLUMNS = {
    "name": "names",
    "element": "elements",
    "residue": "resnames",
    "resid": "resids",
    "chain": "chainIDs",
    "segment": "segids",
    "occupancy": "occupancies",
    "bfactor": "tempfactors",
    "charge": "charges",
    "mass": "masses",
    "id": "ids",
    "velocity": "velocities",
    "force": "forces",
}


def is_ase(source: Any) -> bool:
    return hasattr(source, "get_chemical_symbols") and hasattr(source, "get_positions")


def particles_in(source: Any) -> Particles:
    """Anything else is taken as centres."""
    if is_ase(source):
        return from_ase(source)
    if isinstance(source, list | tuple) and source and is_ase(source[0]):
        raise InputError("a scene takes one Atoms; give the later ones to Scene.move")
    if hasattr(type(source), "universe") and hasattr(source, "atoms"):
        return from_mdanalysis(source.atoms)
    return Particles(source)


def per_atom(arrays: Any, count: int) -> dict[str, Any]:
    return {
        name: values
        for name, values in arrays.items()
        if name not in (*RESERVED, "stress", "dipole")
        and np.shape(values) in ((count,), (count, 3))
    }


def results_of(atoms: Any) -> dict[str, Any]:
    """Only what has been calculated already: asking for more could start a run of hours."""
    results = per_atom(getattr(atoms.calc, "results", {}), len(atoms))
    if results and hasattr(atoms.calc, "check_state") and atoms.calc.check_state(atoms):
        names = ", ".join(results)
        warn_of([f"did not take {names}: the atoms have changed since their calculator ran"])
        return {}
    return results


def from_ase(atoms: Any) -> Particles:
    columns = results_of(atoms) | per_atom(atoms.arrays, len(atoms))
    columns["mass"] = atoms.get_masses()
    if "momenta" in columns:
        columns["velocity"] = atoms.get_velocities()
    cell = np.vstack([atoms.cell[:], np.ravel(atoms.get_celldisp())]) if atoms.cell.any() else None
    symbols = atoms.get_chemical_symbols()
    return Particles(atoms.get_positions(), types=symbols, columns=columns, cell=cell)


def from_mdanalysis(group: Any) -> Particles:
    # What a group lacks raises an AttributeError.
    found = {name: getattr(group, theirs, None) for name, theirs in MDANALYSIS_COLUMNS.items()}
    columns = {name: values for name, values in found.items() if values is not None}
    particles = Particles(group.positions, columns=columns)
    if "element" not in columns and not ("name" in columns and "residue" in columns):
        particles.types = columns.get("name", getattr(group, "types", None))
    if group.dimensions is not None:
        particles.cell = group.universe.trajectory.ts.triclinic_dimensions
    if hasattr(group, "bonds"):
        places = np.full(len(group.universe.atoms), -1)
        places[group.indices] = np.arange(len(group))
        pairs = places[np.reshape(group.bonds.indices, (-1, 2)).astype(int)]
        particles.bonds = pairs[(pairs >= 0).all(axis=1)]
        # A PDB file lists only the unusual ones.
        is_bonded = np.isin(group.indices, group.bonds.indices)
        has_names = "name" in columns and "residue" in columns
        particles.has_more_bonds = has_names and bool(is_bonded.sum() < len(group) / 2)
    return particles
