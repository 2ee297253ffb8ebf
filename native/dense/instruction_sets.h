#pragma once

#include <vector>

#include "dense/kernels.h"

namespace dense {

// The kernels that this processor and operating system can run, fastest first.
std::vector<const Kernels*> supportedKernels();

// While it lives, this thread treats denormal numbers as zero. The Adam moments of a dead unit decay through
// them, and x86 processors take up to a hundred times longer on each.
class FlushDenormals {
 public:
  FlushDenormals();
  ~FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  [[maybe_unused]] unsigned previousMode_ = 0;
};

}  // namespace dense
