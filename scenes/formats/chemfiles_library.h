#pragma once

#include <cstdint>
#include <string>

namespace spherelab {

/// The part of chemfiles' C interface that is used. Its header is not needed to build. A function
/// that fails returns null or a status other than 0.
struct Chemfiles {
  using File = struct ChflTrajectory*;
  using Frame = struct ChflFrame*;
  using Cell = struct ChflCell*;
  using Atom = struct ChflAtom*;
  using Topology = struct ChflTopology*;
  using Residue = struct ChflResidue*;
  using Property = struct ChflProperty*;
  using Count = std::uint64_t;

  /// Opened on first use: from $SPHERELAB_CHEMFILES or not at all if that is set, else from
  /// lib/spherelab beside the program's folder, by the system's search, or from $CONDA_PREFIX.
  /// Throws Unavailable.
  static const Chemfiles& get();

  std::string path;

  const char* (*version)();
  const char* (*last_error)();
  void (*free)(const void* object);

  File (*open)(const char* path, char mode, const char* format);
  int (*read)(File, Frame);
  void (*close)(File);

  Frame (*new_frame)();
  int (*positions)(Frame, double** triples, Count* count);
  int (*has_velocities)(Frame, bool* has_them);
  int (*velocities)(Frame, double** triples, Count* count);
  Cell (*cell)(Frame);
  int (*cell_matrix)(Cell, double* rows);

  Atom (*atom)(Frame, Count index);
  int (*atom_name)(Atom, char* text, Count room);
  int (*atom_type)(Atom, char* text, Count room);
  int (*atom_mass)(Atom, double* mass);
  int (*atom_charge)(Atom, double* charge);

  Topology (*topology)(Frame);
  int (*bond_count)(Topology, Count* count);
  int (*bonds)(Topology, Count* pairs, Count count);
  Residue (*residue_of_atom)(Topology, Count index);
  int (*residue_id)(Residue, std::int64_t* id);
  int (*residue_name)(Residue, char* text, Count room);
  Property (*residue_property)(Residue, const char* name);
  int (*property_text)(Property, char* text, Count room);
};

}  // namespace spherelab
