#pragma once

#include <string>
#include <string_view>

#include "app/worker/protocol.h"

// Messages as CBOR, which keeps the bytes of a name that is not UTF-8.

namespace spherelab {

std::string to_wire(const Request& request);
std::string to_wire(const WorkerMessage& message);

/// Either of those.
template <class Message>
Message from_wire(std::string_view bytes);

}  // namespace spherelab
