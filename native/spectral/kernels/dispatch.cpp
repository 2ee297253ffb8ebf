#include "spectral/kernels/kernels.h"

namespace spectral {
namespace {

const KernelSet& fastestKernels() {
#ifdef SPECTRAL_X86_KERNELS
  if (__builtin_cpu_supports("avx512vl")) return avx512Kernels;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return avx2Kernels;
#endif
  return portableKernels;
}

}  // namespace

template <>
const Kernels<float>& kernels() {
  return fastestKernels().forFloat;
}

template <>
const Kernels<double>& kernels() {
  return fastestKernels().forDouble;
}

}  // namespace spectral
