#include "spectral/small_matrix.h"

#include <Eigen/Eigenvalues>

#include "spectral/problem.h"

namespace spectral {

SmallPairs lowestPairs(const Matrix& symmetric, int count) {
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(symmetric);
  if (solver.info() != Eigen::Success) throw Unsolved("broke down");
  return {solver.eigenvalues().head(count), solver.eigenvectors().leftCols(count)};
}

Matrix matrixOfBlocks(const double* blocks, int rowCount, int columnCount) {
  Matrix matrix(rowCount * panelWidth, columnCount * panelWidth);
  for (int row = 0; row < matrix.rows(); row += panelWidth) {
    for (int column = 0; column < matrix.cols(); column += panelWidth) {
      for (int swap = 0; swap < panelWidth; swap++) {
        for (int c = 0; c < panelWidth; c++) matrix(row + (c ^ swap), column + c) = *blocks++;
      }
    }
  }
  return matrix;
}

template <typename Real>
std::vector<Real> blocksOfMatrix(const Matrix& matrix) {
  std::vector<Real> blocks(matrix.size());
  Real* next = blocks.data();
  for (int column = 0; column < matrix.cols(); column += panelWidth) {
    for (int row = 0; row < matrix.rows(); row += panelWidth) {
      for (int swap = 0; swap < panelWidth; swap++) {
        for (int c = 0; c < panelWidth; c++)
          *next++ = static_cast<Real>(matrix(row + c, column + (c ^ swap)));
      }
    }
  }
  return blocks;
}

template std::vector<float> blocksOfMatrix(const Matrix&);
template std::vector<double> blocksOfMatrix(const Matrix&);

}  // namespace spectral
