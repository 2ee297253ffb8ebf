// Compiled once for each instruction set, with SPECTRAL_KERNEL_SET naming the result.

#include "spectral/kernels/panel_kernels.h"
#include "spectral/kernels/sparse_kernels.h"

namespace spectral {
namespace {

template <typename Real>
constexpr Kernels<Real> kernelsFor() {
  Kernels<Real> set{};
  set.addProducts = addProducts<Real>;
  set.combine = combine<Real>;
  set.addColumnDots = addColumnDots<Real>;
  set.mixColumns = mixColumns<Real>;
  set.scaleRows = scaleRows<Real>;
  set.narrow = narrow<Real>;
  set.addWidened = addWidened<Real>;
  set.multiply = multiply<Real>;
  set.residual = residual<Real>;
  set.recur = recur<Real>;
  set.relaxForward = relax<Real, 1>;
  set.relaxBackward = relax<Real, -1>;
  set.sumClusters = sumClusters<Real>;
  set.gatherRows = gatherRows<Real>;
  set.eliminate = eliminate<Real>;
  set.substitute = substitute<Real>;
  return set;
}

}  // namespace

constexpr KernelSet SPECTRAL_KERNEL_SET = {kernelsFor<float>(), kernelsFor<double>()};

}  // namespace spectral
