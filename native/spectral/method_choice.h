#pragma once

#include "spectral/problem.h"

namespace spectral {

// Solves a problem, whose graph is in breadth-first order, and sets `method` to the one that did it.
// Throws std::runtime_error rather than return a pair that has not converged.
Solution solve(Problem& problem, Method& method);

}  // namespace spectral
