#pragma once

// Dense work on panels. A register holds several rows; swapping its lanes pairs each column with the
// three others, so a 4 x 4 block costs four multiply-adds at any register width.

#include "spectral/kernels/pack.h"

namespace spectral {
namespace {

template <int Size, int Count, typename Real>
void addProductsIn(const Real* left, const Real* const* rights, ptrdiff_t begin, ptrdiff_t end,
                   double* blocks) {
  using Lanes = Pack<Real, Size>;
  Lanes sums[Count][panelWidth];
  SPECTRAL_UNROLL for (int k = 0; k < Count; k++) sums[k][0] = sums[k][1] = sums[k][2] = sums[k][3] = Lanes{};
  for (ptrdiff_t i = begin; i < end; i += Size) {
    const Lanes a0 = Lanes::load(left + i), a1 = a0.template swapped<1>();
    const Lanes a2 = a0.template swapped<2>(), a3 = a1.template swapped<2>();
    for (int k = 0; k < Count; k++) {
      const Lanes b = Lanes::load(rights[k] + i);
      sums[k][0] = sums[k][0] + a0 * b;
      sums[k][1] = sums[k][1] + a1 * b;
      sums[k][2] = sums[k][2] + a2 * b;
      sums[k][3] = sums[k][3] + a3 * b;
    }
  }
  SPECTRAL_UNROLL for (int k = 0; k < Count; k++) {
    SPECTRAL_UNROLL for (int swap = 0; swap < panelWidth; swap++)
        addColumns(sums[k][swap], rowOf(blocks + k * blockSize, swap));
  }
}

template <typename Real, int Count = registerCount / 8>
void addProducts(const Real* left, const Real* const* rights, int count, int32_t rows, double* blocks) {
  const ptrdiff_t size = ptrdiff_t{rows} * panelWidth, whole = size - size % wideSize<Real>;
  for (; count >= Count; count -= Count, rights += Count, blocks += Count * blockSize) {
    addProductsIn<wideSize<Real>, Count>(left, rights, 0, whole, blocks);
    if (whole < size) addProductsIn<panelWidth, Count>(left, rights, whole, size, blocks);
  }
  if constexpr (Count > 1) addProducts<Real, Count - 1>(left, rights, count, rows, blocks);
}

template <int Size, int Packs, typename Real>
ptrdiff_t combineIn(const Real* const* inputs, int count, const Real* blocks, const Real* offset, ptrdiff_t i,
                    ptrdiff_t end, Real* result) {
  using Lanes = Pack<Real, Size>;
  const Lanes start = Lanes::repeat(offset);
  for (; i + Packs * Size <= end; i += Packs * Size) {
    Lanes sums[Packs][panelWidth];
    for (int p = 0; p < Packs; p++) {
      sums[p][0] = start;
      sums[p][1] = sums[p][2] = sums[p][3] = Lanes{};
    }
    for (int k = 0; k < count; k++) {
      const Real* block = blocks + k * blockSize;
      const Lanes c0 = Lanes::repeat(rowOf(block, 0)), c1 = Lanes::repeat(rowOf(block, 1));
      const Lanes c2 = Lanes::repeat(rowOf(block, 2)), c3 = Lanes::repeat(rowOf(block, 3));
      for (int p = 0; p < Packs; p++) {
        // There are more inputs than the processor can follow by itself.
        prefetch(inputs[k] + i + p * Size, 2 * Packs * Size * sizeof(Real));
        const Lanes input = Lanes::load(inputs[k] + i + p * Size);
        sums[p][0] = sums[p][0] + input * c0;
        sums[p][1] = sums[p][1] + input * c1;
        sums[p][2] = sums[p][2] + input * c2;
        sums[p][3] = sums[p][3] + input * c3;
      }
    }
    for (int p = 0; p < Packs; p++) {
      const Lanes near = sums[p][0] + sums[p][1].template swapped<1>();
      const Lanes far = sums[p][2] + sums[p][3].template swapped<1>();
      (near + far.template swapped<2>()).store(result + i + p * Size);
    }
  }
  return i;
}

template <typename Real>
void combine(const Real* const* inputs, int count, const Real* blocks, const Real* offset, int32_t rows,
             Real* result) {
  const ptrdiff_t size = ptrdiff_t{rows} * panelWidth;
  const ptrdiff_t done =
      combineIn<wideSize<Real>, registerCount / 8>(inputs, count, blocks, offset, 0, size, result);
  combineIn<panelWidth, 1>(inputs, count, blocks, offset, done, size, result);
}

template <typename Real>
void addColumnDots(const Real* a, const Real* b, int32_t rows, double* dots) {
  using Lanes = Pack<Real, wideSize<Real>>;
  const ptrdiff_t size = ptrdiff_t{rows} * panelWidth;
  constexpr int step = wideSize<Real>;
  Lanes even{}, odd{};
  Row<Real> tail{};
  ptrdiff_t i = 0;
  for (; i + 2 * step <= size; i += 2 * step) {
    even = even + Lanes::load(a + i) * Lanes::load(b + i);
    odd = odd + Lanes::load(a + i + step) * Lanes::load(b + i + step);
  }
  for (; i < size; i += panelWidth) tail = tail + Row<Real>::load(a + i) * Row<Real>::load(b + i);
  addColumns((even + odd).sumOfRows() + tail, dots);
}

template <typename Real>
void mixColumns(const Real* aFactors, const Real* a, const Real* bFactors, const Real* b, int32_t rows,
                Real* result) {
  const Row<Real> aFactor = loadRow(aFactors, 0), bFactor = loadRow(bFactors, 0);
  for (int32_t r = 0; r < rows; r++)
    (loadRow(a, r) * aFactor + loadRow(b, r) * bFactor).store(rowOf(result, r));
}

template <typename Real>
void scaleRows(const Real* panel, const double* rowFactors, int32_t rows, Real* result) {
  for (int32_t r = 0; r < rows; r++)
    (loadRow(panel, r) * static_cast<Real>(rowFactors[r])).store(rowOf(result, r));
}

template <typename Real>
void narrow(const double* panel, int32_t rows, Real* result) {
  for (ptrdiff_t i = 0; i < ptrdiff_t{rows} * panelWidth; i++) result[i] = static_cast<Real>(panel[i]);
}

template <typename Real>
void addWidened(const double* a, const Real* b, int32_t rows, double* result) {
  for (ptrdiff_t i = 0; i < ptrdiff_t{rows} * panelWidth; i++) result[i] = a[i] + b[i];
}

}  // namespace
}  // namespace spectral
