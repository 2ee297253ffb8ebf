#pragma once

// The matrix product behind every kernel, for the `Simd` type that the including file defines first.
// Each block of the result stays in registers from `stage.start` to `stage.finish`, which is what lets bias,
// ReLU and Adam run without another pass over memory. Everything has internal linkage: see kernels.h.

#include "dense/kernels.h"

#if defined(__GNUC__)
#define DENSE_UNROLL _Pragma("GCC unroll 16")
#else
#define DENSE_UNROLL
#endif

namespace dense {
namespace {

using Vector = Simd::Vector;
constexpr ptrdiff_t lanes = Simd::lanes;

template <int Rows, int Vectors, typename Stage>
void denseBlock(const Factor& left, Padded right, ptrdiff_t row, ptrdiff_t column, const Stage stage) {
  Vector sums[Rows][Vectors];
  DENSE_UNROLL for (int r = 0; r < Rows; r++) {
    DENSE_UNROLL for (int v = 0; v < Vectors; v++) sums[r][v] = stage.start(column + v * lanes);
  }
  const float* scalars = left.values + row * left.rowStride;
  const float* vectors = right.data + column;
  ptrdiff_t remaining = left.columns;
  do {
    Vector loaded[Vectors];
    DENSE_UNROLL for (int v = 0; v < Vectors; v++) loaded[v] = Simd::load(vectors + v * lanes);
    DENSE_UNROLL for (int r = 0; r < Rows; r++) {
      const Vector scalar = Simd::broadcast(scalars[r * left.rowStride]);
      DENSE_UNROLL for (int v = 0; v < Vectors; v++) {
        sums[r][v] = Simd::multiplyAdd(scalar, loaded[v], sums[r][v]);
      }
    }
    scalars += left.columnStride;
    vectors += right.width;
  } while (--remaining > 0);
  DENSE_UNROLL for (int r = 0; r < Rows; r++) {
    DENSE_UNROLL for (int v = 0; v < Vectors; v++) {
      stage.finish((row + r) * right.width + column + v * lanes, sums[r][v]);
    }
  }
}

template <int Vectors, typename Stage>
void densePanel(const Factor& left, Padded right, ptrdiff_t column, const Stage& stage) {
  constexpr int tallest = Simd::accumulators / Vectors < 8 ? Simd::accumulators / Vectors : 8;
  ptrdiff_t row = 0;
  for (; row + tallest <= left.rows; row += tallest)
    denseBlock<tallest, Vectors>(left, right, row, column, stage);
  for (; row + 2 <= left.rows; row += 2) denseBlock<2, Vectors>(left, right, row, column, stage);
  if (row < left.rows) denseBlock<1, Vectors>(left, right, row, column, stage);
}

template <int Vectors, typename Stage>
void sparsePanel(const Factor& left, Padded right, ptrdiff_t column, const Stage stage) {
  for (ptrdiff_t row = 0; row < left.rows; row++) {
    Vector sums[Vectors];
    DENSE_UNROLL for (int v = 0; v < Vectors; v++) sums[v] = stage.start(column + v * lanes);
    for (int entry = left.rowStarts[row]; entry < left.rowStarts[row + 1]; entry++) {
      const Vector scalar = Simd::broadcast(left.values[entry]);
      const float* vectors = right.data + left.columnIndices[entry] * right.width + column;
      DENSE_UNROLL for (int v = 0; v < Vectors; v++) {
        sums[v] = Simd::multiplyAdd(scalar, Simd::load(vectors + v * lanes), sums[v]);
      }
    }
    DENSE_UNROLL for (int v = 0; v < Vectors; v++)
        stage.finish(row * right.width + column + v * lanes, sums[v]);
  }
}

// Covers the columns from `column` on with the widest panels that fit. `left` has at least one column.
template <int Vectors = Simd::panelVectors, typename Stage>
void multiply(const Factor& left, Padded right, const Stage& stage, ptrdiff_t column = 0) {
  for (; column + Vectors * lanes <= right.width; column += Vectors * lanes) {
    if (left.rowStarts) {
      sparsePanel<Vectors>(left, right, column, stage);
    } else {
      densePanel<Vectors>(left, right, column, stage);
    }
  }
  if constexpr (Vectors > 1) multiply<Vectors - 1>(left, right, stage, column);
}

}  // namespace
}  // namespace dense
