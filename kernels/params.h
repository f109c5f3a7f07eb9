#pragma once

// The kernel's argument, and the searches through the scene in it. Code that only fills in the
// argument includes params_layout.h, and so is not rebuilt when a search changes.

#include "kernels/params_layout.h"
#include "kernels/trace/geometry.h"
#include "kernels/trace/tile_search.h"
