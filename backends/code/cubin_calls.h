#pragma once

#include <span>

#include "backends/code/call_graph.h"
#include "backends/code/elf_file.h"

namespace spherelab {

/// The calls between a cubin's functions, which are numbered as its symbols are. Before sm_70,
/// only those of separately compiled code are found.
CallGraph calls_in_cubin(const ElfFile& cubin, std::span<const ElfFile::Symbol> symbols,
                         int architecture);

}  // namespace spherelab
