#pragma once

#include "spectral/problem.h"
#include "spectral/small_matrix.h"

namespace spectral {

// Orthonormal columns, in panels.
using Basis = std::vector<double*>;

// panels' panel
Matrix innerProducts(const Problem& problem, const Basis& panels, const double* panel);

// outputs = inputs coefficients. Outputs may be among the inputs.
void combinePanels(const Problem& problem, const Basis& inputs, const Matrix& coefficients,
                   const Basis& outputs);

// What orthonormalize took from a panel: before = basis along + after across.
struct Projection {
  Matrix along;
  Eigen::Matrix4d across;
};

// Makes the first `liveColumns` of a panel orthonormal to the basis and to each other, in order, and zeroes
// the rest. A column that the others span is replaced by a random one. The panel is expected to lie mostly
// along the last `nearCount` panels of the basis, which are taken out first.
Projection orthonormalize(Problem& problem, const Basis& basis, int nearCount, double* panel,
                          int liveColumns);

}  // namespace spectral
