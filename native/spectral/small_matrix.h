#pragma once

#include <Eigen/Core>
#include <vector>

#include "spectral/kernels/kernels.h"

namespace spectral {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

// Rising values, and a column for each.
struct SmallPairs {
  Vector values;
  Matrix vectors;
};

// The `count` lowest pairs of a symmetric matrix, given by its lower triangle.
SmallPairs lowestPairs(const Matrix& symmetric, int count);

// The 4 x 4 blocks that Kernels::addProducts wrote, `columnCount` to a row of blocks, as a matrix.
Matrix matrixOfBlocks(const double* blocks, int rowCount, int columnCount);

// The blocks that Kernels::combine needs: for each four columns, those of all rows.
template <typename Real>
std::vector<Real> blocksOfMatrix(const Matrix& matrix);

}  // namespace spectral
