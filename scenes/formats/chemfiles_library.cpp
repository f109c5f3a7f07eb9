#include "scenes/formats/chemfiles_library.h"

#include <cstdlib>
#include <vector>

#include "support/errors.h"
#include "support/process/child.h"
#include "support/process/shared_library.h"

namespace spherelab {
namespace {

constexpr const char* kChemfilesFile = "libchemfiles.so";
constexpr const char* kChemfilesRemedy =
    "XTC, TRR, DCD, NetCDF, PSF, LAMMPS data, SDF and MOL2 need it. In a checkout, run "
    "scripts/fetch-chemfiles. Elsewhere, run `pip install --no-deps --target FOLDER "
    "chemfiles==0.10.4` and set SPHERELAB_CHEMFILES to that folder.";

std::vector<std::filesystem::path> places_of_chemfiles() {
  const auto path_in = [](const char* variable) {
    const char* const value = std::getenv(variable);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  std::error_code absent;
  if (const auto only = path_in("SPHERELAB_CHEMFILES"); !only.empty()) {
    if (!is_directory(only, absent)) return {absolute(only)};
    // As conda and pip lay it out.
    for (const char* inner : {"lib", "chemfiles"}) {
      if (exists(only / inner / kChemfilesFile, absent)) return {only / inner / kChemfilesFile};
    }
    return {only / kChemfilesFile};
  }
  std::vector<std::filesystem::path> places{
      own_path().parent_path().parent_path() / "lib/spherelab" / kChemfilesFile, kChemfilesFile};
  if (const auto conda = path_in("CONDA_PREFIX"); !conda.empty())
    places.push_back(conda / "lib" / kChemfilesFile);
  return places;
}

SharedLibrary open_chemfiles() {
  std::string error;
  for (const std::filesystem::path& place : places_of_chemfiles()) {
    if (const auto library = SharedLibrary::open(place, error)) return *library;
  }
  throw Unavailable({"chemfiles cannot be loaded: " + error, kChemfilesRemedy});
}

Chemfiles load_chemfiles() {
  const SharedLibrary library = open_chemfiles();
  Chemfiles chemfiles{};
  chemfiles.path = library.path();
  const auto bind = [&]<class Function>(Function& function, const char* symbol) {
    function = library.find<Function>(symbol);
    if (function == nullptr)
      throw Unavailable({chemfiles.path + " lacks " + symbol, kChemfilesRemedy});
  };
  bind(chemfiles.version, "chfl_version");
  bind(chemfiles.last_error, "chfl_last_error");
  bind(chemfiles.free, "chfl_free");
  bind(chemfiles.open, "chfl_trajectory_with_format");
  bind(chemfiles.read, "chfl_trajectory_read");
  bind(chemfiles.close, "chfl_trajectory_close");
  bind(chemfiles.new_frame, "chfl_frame");
  bind(chemfiles.positions, "chfl_frame_positions");
  bind(chemfiles.has_velocities, "chfl_frame_has_velocities");
  bind(chemfiles.velocities, "chfl_frame_velocities");
  bind(chemfiles.cell, "chfl_cell_from_frame");
  bind(chemfiles.cell_matrix, "chfl_cell_matrix");
  bind(chemfiles.atom, "chfl_atom_from_frame");
  bind(chemfiles.atom_name, "chfl_atom_name");
  bind(chemfiles.atom_type, "chfl_atom_type");
  bind(chemfiles.atom_mass, "chfl_atom_mass");
  bind(chemfiles.atom_charge, "chfl_atom_charge");
  bind(chemfiles.topology, "chfl_topology_from_frame");
  bind(chemfiles.bond_count, "chfl_topology_bonds_count");
  bind(chemfiles.bonds, "chfl_topology_bonds");
  bind(chemfiles.residue_of_atom, "chfl_residue_for_atom");
  bind(chemfiles.residue_id, "chfl_residue_id");
  bind(chemfiles.residue_name, "chfl_residue_name");
  bind(chemfiles.residue_property, "chfl_residue_get_property");
  bind(chemfiles.property_text, "chfl_property_get_string");
  return chemfiles;
}

}  // namespace

const Chemfiles& Chemfiles::get() {
  static const Chemfiles kLoaded = load_chemfiles();
  return kLoaded;
}

}  // namespace spherelab
