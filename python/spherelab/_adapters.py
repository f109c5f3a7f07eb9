"""ASE's and MDAnalysis' atoms, known by what they have, so that neither is imported."""

from typing import Any

import numpy as np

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


def particles_in(source: Any) -> Particles:
    """Anything else is taken as centres."""
    if hasattr(source, "get_chemical_symbols") and hasattr(source, "get_positions"):
        return from_ase(source)
    if hasattr(type(source), "universe") and hasattr(source, "atoms"):
        return from_mdanalysis(source.atoms)
    return Particles(source)


def from_ase(atoms: Any) -> Particles:
    count = len(atoms)
    # Only what has been calculated already: asking for more could start a run of hours.
    found = {**getattr(atoms.calc, "results", {}), **atoms.arrays}
    columns = {
        name: values
        for name, values in found.items()
        if name not in (*RESERVED, "stress", "dipole")
        and np.shape(values) in ((count,), (count, 3))
    }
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
