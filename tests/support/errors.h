#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "support/input_error.h"

namespace spherelab::test {

using Words = std::vector<std::string>;

inline testing::AssertionResult contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << part << "\" is not in:\n" << text;
}

/// Whether `action` throws an `Error` whose message has `part` in it.
template <class Error = InputError, class Action>
testing::AssertionResult refuses(const Action& action, std::string_view part) {
  try {
    action();
  } catch (const Error& error) {
    return contains(error.what(), part);
  }
  return testing::AssertionFailure() << "nothing was thrown; expected \"" << part << '"';
}

}  // namespace spherelab::test
