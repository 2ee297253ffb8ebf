#pragma once

#include "spectral/multilevel/hierarchy.h"

namespace spectral {

// Solves L x = b roughly, for a panel at a time, with Notay's K-cycle. It holds the workspace of one thread.
template <typename Real>
class Cycle {
 public:
  explicit Cycle(const Hierarchy& hierarchy);

  void apply(const Real* b, Real* x) { solve(0, b, x); }

 private:
  struct Workspace {
    Panel<Real> b, x, image, second, secondImage;
  };

  void solve(size_t depth, const Real* b, Real* x);
  void solveByElimination(size_t depth, const Real* b, Real* x);
  void solveByCycle(size_t depth, const Real* b, Real* x);
  void solveByTwoCycles(size_t depth, const Real* b, Real* x);
  PerColumn dots(size_t depth, const Real* a, const Real* b) const;

  const Kernels<Real>& kernels_ = kernels<Real>();
  const std::vector<Level>& levels_;
  std::vector<Workspace> workspaces_;
};

}  // namespace spectral
