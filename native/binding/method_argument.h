#pragma once

#include <napi.h>

#include <algorithm>
#include <iterator>

#include "spectral/eigenpairs.h"

namespace binding {

inline spectral::Method methodArgument(const Napi::Value& value) {
  const auto first = std::begin(spectral::methodNames), last = std::end(spectral::methodNames);
  const auto found = std::find(first, last, value.ToString().Utf8Value());
  if (found == last) throw Napi::RangeError::New(value.Env(), "Unknown method");
  return static_cast<spectral::Method>(found - first);
}

}  // namespace binding
