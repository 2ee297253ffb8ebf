#pragma once

#include "spectral/small_matrix.h"

namespace spectral {

// The `count` lowest pairs of energy c = v gram c, for matrices whose entries have relative errors near
// `precision`. Directions that the earlier ones span, to that precision, are left out.
SmallPairs rayleighRitz(const Matrix& energy, const Matrix& gram, int count, double precision);

}  // namespace spectral
