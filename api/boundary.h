#pragma once

#include <exception>

#include "api/callers_context.h"
#include "spherelab/spherelab.h"
#include "support/failure.h"

namespace spherelab {

/// Carries what a caller's callback threw through the library, which catches only std::exception.
struct CallersException {
  std::exception_ptr thrown;
};

/// Runs `action`, and turns whatever the library throws into an Error.
template <class Action>
auto at_boundary(const Action& action) {
  const CallersContext context;
  try {
    return action();
  } catch (const CallersException& passing) {
    std::rethrow_exception(passing.thrown);
  } catch (const std::exception& error) {
    const Failure failure = failure_of(error);
    throw Error(static_cast<Error::Kind>(failure.code), failure.message);
  }
}

}  // namespace spherelab
