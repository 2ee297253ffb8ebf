#include "spectral/multilevel/cycle.h"

#include <cstring>

namespace spectral {
namespace {

// A function that is constant on clusters has more energy than the smooth one that it stands for.
constexpr float overcorrection = 1.6f;

}  // namespace

template <typename Real>
Cycle<Real>::Cycle(const Hierarchy& hierarchy) : levels_(hierarchy.levels), workspaces_(levels_.size()) {
  for (size_t depth = 1; depth < levels_.size(); depth++) {
    const size_t size = size_t{panelWidth} * levels_[depth].size;
    Workspace& own = workspaces_[depth];
    for (Panel<Real>* panel : {&own.b, &own.x}) panel->resize(size);
    if (!levels_[depth].cyclesTwice) continue;
    for (Panel<Real>* panel : {&own.image, &own.second, &own.secondImage}) panel->resize(size);
  }
}

template <typename Real>
void Cycle<Real>::solve(size_t depth, const Real* b, Real* x) {
  if (levels_[depth].eliminates) return solveByElimination(depth, b, x);
  if (levels_[depth].cyclesTwice) return solveByTwoCycles(depth, b, x);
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
    kernels_.gatherRows(x, level.kept.data(), 1, levels_[depth + 1].size, next.b.data());
    solve(depth + 1, next.b.data(), next.x.data());
    for (size_t v = 0; v < level.kept.size(); v++)
      std::memcpy(x + columnOf(level.kept[v]), &next.x[v * panelWidth], sizeof(Real) * panelWidth);
  }
  kernels_.substitute(steps, x);
}

// Smoothing only on the way up converges as fast, and needs no residual on the way down.
template <typename Real>
void Cycle<Real>::solveByCycle(size_t depth, const Real* b, Real* x) {
  const Level& level = levels_[depth];
  const RowsView<Real> rows = level.rows->view<Real>();
  Workspace& next = workspaces_[depth + 1];
  std::fill(next.b.begin(), next.b.end(), Real{0});
  kernels_.sumClusters(b, level.clusterOf.data(), level.size, next.b.data());
  solve(depth + 1, next.b.data(), next.x.data());
  kernels_.gatherRows(next.x.data(), level.clusterOf.data(), overcorrection, level.size, x);
  kernels_.relaxForward(rows, b, x);
  kernels_.relaxBackward(rows, b, x);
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
