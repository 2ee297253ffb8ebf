#include "spectral/multilevel/cycle.h"

#include <cstring>

namespace spectral {
namespace {

template <typename Real>
void copyRow(const Real* from, size_t fromRow, Real* to, size_t toRow) {
  std::memcpy(to + toRow * panelWidth, from + fromRow * panelWidth, sizeof(Real) * panelWidth);
}

}  // namespace

template <typename Real>
Cycle<Real>::Cycle(const Hierarchy& hierarchy) : levels_(hierarchy.levels), workspaces_(levels_.size()) {
  for (size_t depth = 1; depth < levels_.size(); depth++) {
    const size_t size = size_t{panelWidth} * levels_[depth].size;
    Workspace& own = workspaces_[depth];
    for (Panel<Real>* panel : {&own.b, &own.x}) panel->resize(size);
    if (levels_[depth].krylovSteps < 2) continue;
    for (Panel<Real>* panel : {&own.image, &own.second, &own.secondImage}) panel->resize(size);
  }
}

template <typename Real>
void Cycle<Real>::solve(size_t depth, const Real* b, Real* x) {
  if (levels_[depth].eliminates) return solveByElimination(depth, b, x);
  if (levels_[depth].krylovSteps == 2) return solveByTwoCycles(depth, b, x);
  solveByCycle(depth, b, x);
}

template <typename Real>
void Cycle<Real>::solveByElimination(size_t depth, const Real* b, Real* x) {
  const Level& level = levels_[depth];
  const RowsView<Real> steps = level.rows->view<Real>();
  std::copy_n(b, size_t{panelWidth} * level.size, x);
  kernels_.eliminate(steps, x);
  if (!level.kept.empty()) {
    Workspace& next = workspaces_[depth + 1];
    for (size_t v = 0; v < level.kept.size(); v++) copyRow(x, level.kept[v], next.b.data(), v);
    solve(depth + 1, next.b.data(), next.x.data());
    for (size_t v = 0; v < level.kept.size(); v++) copyRow(next.x.data(), v, x, level.kept[v]);
  }
  kernels_.substitute(steps, x);
}

template <typename Real>
void Cycle<Real>::solveByCycle(size_t depth, const Real* b, Real* x) {
  const Level& level = levels_[depth];
  const RowsView<Real> rows = level.rows->view<Real>();
  Workspace& next = workspaces_[depth + 1];
  std::fill_n(x, size_t{panelWidth} * level.size, Real{0});
  const bool top = depth == 0 || (depth == 1 && levels_[0].eliminates);
  const int pre = top ? 1 : 1, post = top ? 1 : 1;
  for (int i = 0; i < pre; i++) kernels_.relaxForward(rows, b, x);
  std::fill(next.b.begin(), next.b.end(), Real{0});
  kernels_.restrictResidual(rows, b, x, level.clusterOf.data(), next.b.data());
  solve(depth + 1, next.b.data(), next.x.data());
  kernels_.prolong(next.x.data(), level.clusterOf.data(), top ? 1.4 : 1.4, level.size, x);
  for (int i = 0; i < post; i++) kernels_.relaxBackward(rows, b, x);
}

// Two steps of flexible conjugate gradients, for each column by itself.
template <typename Real>
void Cycle<Real>::solveByTwoCycles(size_t depth, const Real* b, Real* x) {
  const Level& level = levels_[depth];
  const RowsView<Real> rows = level.rows->view<Real>();
  Workspace& own = workspaces_[depth];
  Real *const image = own.image.data(), *const second = own.second.data(),
              *const rest = own.secondImage.data();
  Real first[panelWidth], other[panelWidth];

  solveByCycle(depth, b, x);
  kernels_.multiply(rows, x, 0, image);
  const PerColumn energy = dots(depth, x, image), gain = dots(depth, x, b);
  for (int c = 0; c < panelWidth; c++) {
    first[c] = 1;
    other[c] = static_cast<Real>(energy[c] > 0 ? -gain[c] / energy[c] : 0);
  }
  kernels_.mixColumns(first, b, other, image, level.size, rest);

  solveByCycle(depth, rest, second);
  const PerColumn secondGain = dots(depth, second, rest), overlap = dots(depth, second, image);
  kernels_.multiply(rows, second, 0, rest);
  const PerColumn secondEnergy = dots(depth, second, rest);
  for (int c = 0; c < panelWidth; c++) {
    const double along = energy[c] > 0 ? overlap[c] / energy[c] : 0;
    const double newEnergy = secondEnergy[c] - along * overlap[c];
    const double step = newEnergy > 1e-4 * std::abs(secondEnergy[c]) ? secondGain[c] / newEnergy : 0;
    first[c] = static_cast<Real>(-other[c] - along * step);
    other[c] = static_cast<Real>(step);
  }
  kernels_.mixColumns(first, x, other, second, level.size, x);
}

template <typename Real>
PerColumn Cycle<Real>::dots(size_t depth, const Real* a, const Real* b) const {
  PerColumn sums{};
  kernels_.addColumnDots(a, b, levels_[depth].size, sums.data());
  return sums;
}

template class Cycle<float>;
template class Cycle<double>;

}  // namespace spectral
