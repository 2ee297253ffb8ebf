#pragma once

#include "spectral/problem.h"

namespace spectral {

// Each finds the problem's smallest nontrivial pairs, or throws Unsolved. Work is counted in visits to
// matrix entries, about a nanosecond each, so that giving up does not depend on the clock.

constexpr Vertex largestDenseSize = 2000;

Solution solveDense(Problem& problem);
Solution solveLanczos(Problem& problem, double workLimit);
Solution solveShiftInvert(Problem& problem, double fillLimit);
Solution solveMultilevel(Problem& problem);

}  // namespace spectral
