#include "dense/instruction_sets.h"

#ifdef DENSE_X86_64

#include <pmmintrin.h>
#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace dense {
namespace {

#ifdef _MSC_VER
bool hasFeatures(int leaf, int word, unsigned bits) {
  int words[4];
  __cpuid(words, 0);
  if (words[0] < leaf) return false;
  __cpuidex(words, leaf, 0);
  return (words[word] & bits) == bits;
}

bool systemSavesRegisters(unsigned bits) {
  constexpr unsigned osxsave = 1u << 27;
  return hasFeatures(1, 2, osxsave) && (_xgetbv(0) & bits) == bits;
}

bool hasAvx2() {
  constexpr unsigned fma = 1u << 12, avx2 = 1u << 5, ymmState = 0x6;
  return systemSavesRegisters(ymmState) && hasFeatures(1, 2, fma) && hasFeatures(7, 1, avx2);
}

bool hasAvx512() {
  // /arch:AVX512 may emit any of F, DQ, CD, BW and VL.
  constexpr unsigned avx512 = 1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31, zmmState = 0xe6;
  return systemSavesRegisters(zmmState) && hasFeatures(7, 1, avx512);
}
#else
bool hasAvx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }
bool hasAvx512() { return __builtin_cpu_supports("avx512f"); }
#endif

}  // namespace

std::vector<const Kernels*> supportedKernels() {
  if (!hasAvx2()) return {&portableKernels};
  if (!hasAvx512()) return {&avx2Kernels, &portableKernels};
  return {&avx512Kernels, &avx2Kernels, &portableKernels};
}

FlushDenormals::FlushDenormals() : previousMode_(_mm_getcsr()) {
  _mm_setcsr(previousMode_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
}

FlushDenormals::~FlushDenormals() { _mm_setcsr(previousMode_); }

}  // namespace dense

#else

namespace dense {

std::vector<const Kernels*> supportedKernels() { return {&portableKernels}; }

FlushDenormals::FlushDenormals() = default;
FlushDenormals::~FlushDenormals() = default;

}  // namespace dense

#endif
