#pragma once

#include <optional>
#include <string_view>

#include "scenes/formats/columns.h"
#include "scenes/formats/npy_header.h"
#include "scenes/particles/frame_builder.h"

namespace spherelab {

/// What row.h makes of whole `rows` in C order, several times as fast, if they are the usual kind:
/// native floats or doubles that give only positions, radii and colours. Nothing if they are not,
/// or if a number is out of range; row.h then says what is wrong.
std::optional<FrameBuilder> read_plain_rows(std::string_view rows, const NpyHeader& header,
                                            const Columns& columns);

}  // namespace spherelab
