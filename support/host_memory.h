#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace spherelab {

/// What this process could get without swapping, within `ulimit -v` and the limits of its job or
/// container. Linux grants more and kills the process later, so it is better to ask first.
std::size_t available_host_bytes();

/// Throws an InputError with the sizes unless there are `bytes` for `purpose`.
void require_host_bytes(std::size_t bytes, std::string_view purpose);

/// Makes malloc keep large blocks for reuse, in the whole process and from now on. A movie frees
/// and allocates the same arrays for every frame, and faulting them in costs more than filling
/// them.
void keep_freed_memory();

/// Before `memory` is first touched. Huge pages are quicker to fault in, and to read at random.
void ask_for_huge_pages(std::span<std::byte> memory);

/// The least that `group`, a relative path, and those above it have left, with cgroup v2 at `root`.
std::size_t room_in_control_group(const std::filesystem::path& root, std::filesystem::path group);

}  // namespace spherelab
