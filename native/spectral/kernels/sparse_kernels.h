#pragma once

// Sparse rows times panels.

#include "spectral/kernels/pack.h"

namespace spectral {
namespace {

struct UnitWeights {
  template <typename Term>
  SPECTRAL_INLINE Term times(ptrdiff_t, const Term& term) const {
    return term;
  }
};

template <typename Real>
struct StoredWeights {
  const Real* weights;
  SPECTRAL_INLINE Row<Real> times(ptrdiff_t entry, const Row<Real>& term) const {
    return term * weights[entry];
  }
};

// Compiles `loop` once for weighted rows and once for unweighted ones.
template <typename Real, typename Loop>
SPECTRAL_INLINE void withWeights(const RowsView<Real>& rows, Loop loop) {
  if (rows.weights) {
    loop(StoredWeights<Real>{rows.weights});
  } else {
    loop(UnitWeights{});
  }
}

// `even` plus the weighted sum of term(column) over row r.
template <typename Real, typename Weights, typename Term>
SPECTRAL_INLINE Row<Real> sumRow(const RowsView<Real>& rows, Weights weights, ptrdiff_t r, Row<Real> even,
                                 Term term) {
  Row<Real> odd{};
  ptrdiff_t e = rows.offsets[r];
  const ptrdiff_t end = rows.offsets[r + 1];
  if ((end - e) & 1) {
    odd = weights.times(e, term(rows.columns[e]));
    e++;
  }
  for (; e != end; e += 2) {
    even = even + weights.times(e, term(rows.columns[e]));
    odd = odd + weights.times(e + 1, term(rows.columns[e + 1]));
  }
  return even + odd;
}

template <typename Real, typename Weights>
SPECTRAL_INLINE Row<Real> addNeighbors(const RowsView<Real>& rows, Weights weights, ptrdiff_t r,
                                       const Real* x, const Row<Real>& start) {
  return sumRow(rows, weights, r, start, [x](uint32_t column) { return Row<Real>::load(x + column); });
}

// Rows that come from main memory are fetched ahead, a few at a time: the processor's own guesses fall
// short with so many streams.
constexpr int burstRows = 16, leadRows = 512, usualLength = 6;

template <int Direction, typename Item>
SPECTRAL_INLINE void prefetchRun(const Item* from, int perRow) {
  const int rowBytes = perRow * sizeof(Item);
  for (int byte = 0; byte < burstRows * rowBytes; byte += 64)
    prefetch(from, Direction * (leadRows * rowBytes + byte));
}

template <int Direction, typename Real>
SPECTRAL_INLINE void prefetchRows(const RowsView<Real>& rows, ptrdiff_t r, const Real* x, const Real* b) {
  const ptrdiff_t first = rows.offsets[r], last = rows.offsets[r + 1] - 1;
  // In breadth-first order, only the farthest neighbours lead into parts of x that are not yet cached.
  uint32_t front = rows.columns[last];
  for (ptrdiff_t e = first; e < last; e++)
    front = (rows.columns[e] > front) == (Direction > 0) ? rows.columns[e] : front;
  prefetchRun<Direction>(x + front, panelWidth);
  prefetchRun<Direction>(rows.columns + first, usualLength);
  if (rows.weights) prefetchRun<Direction>(rows.weights + first, usualLength);
  prefetchRun<Direction>(rows.targets + r, 1);
  prefetchRun<Direction>(rows.offsets + r, 1);
  if (!b) return;
  prefetchRun<Direction>(rowOf(b, r), panelWidth);
  prefetchRun<Direction>(rows.inversePivots + r, 1);
}

// Calls visit(weights, r) for each row, upward or downward, where rows read the panels x and maybe b.
template <int Direction, typename Real, typename Visit>
SPECTRAL_INLINE void forEachRow(const RowsView<Real> rows, const Real* x, const Real* b, Visit visit) {
  withWeights(rows, [=](auto weights) {
    const ptrdiff_t burst = rows.outgrowsCache ? burstRows : rows.count;
    ptrdiff_t r = Direction > 0 ? 0 : rows.count - 1;
    for (ptrdiff_t left = rows.count; left > 0; left -= burst) {
      if (rows.outgrowsCache) prefetchRows<Direction>(rows, r, x, b);
      for (const ptrdiff_t end = r + Direction * (left < burst ? left : burst); r != end; r += Direction)
        visit(weights, r);
    }
  });
}

// Calls use(vertex, its row of x, its row of L x). Summing differences avoids cancellation on smooth x.
template <typename Real, typename Use>
SPECTRAL_INLINE void forEachProduct(const RowsView<Real> rows, const Real* x, Use use) {
  forEachRow<1, Real>(rows, x, nullptr, [=](auto weights, ptrdiff_t r) {
    const int32_t v = rows.targets[r];
    const Row<Real> own = loadRow(x, v);
    use(v, own, sumRow(rows, weights, r, Row<Real>{}, [=](uint32_t column) {
          return own - Row<Real>::load(x + column);
        }));
  });
}

template <typename Real>
void multiply(RowsView<Real> rows, const Real* x, int32_t firstVertex, Real* result) {
  forEachProduct(rows, x,
                 [=](int32_t v, auto, auto product) { product.store(rowOf(result, v - firstVertex)); });
}

template <typename Real>
void residual(RowsView<double> rows, const double* masses, const double* x, const double* values,
              const double* factors, Real* result, ResidualSums& sums) {
  const Row<double> value = loadRow(values, 0), factor = loadRow(factors, 0);
  Row<double> squares{}, quotient{};
  forEachProduct(rows, x, [&, result, masses, value, factor](int32_t v, auto own, auto product) {
    const Row<double> difference = product - (masses ? own * masses[v] : own) * value;
    squares = squares + difference * (masses ? difference * (1 / masses[v]) : difference);
    quotient = quotient + difference * own;
    double scaled[panelWidth];
    (difference * factor).store(scaled);
    for (int c = 0; c < panelWidth; c++) rowOf(result, v)[c] = static_cast<Real>(scaled[c]);
  });
  addColumns(squares, sums.squares);
  addColumns(quotient, sums.quotient);
}

template <typename Real>
void recur(RowsView<Real> rows, const double* masses, Real shift, Real scale, const Real* current,
           Real* previous) {
  forEachProduct(rows, current, [=](int32_t v, auto own, auto product) {
    const Real rowScale = masses ? static_cast<Real>(scale / masses[v]) : scale;
    (own * shift - product * rowScale - loadRow(previous, v)).store(rowOf(previous, v));
  });
}

template <typename Real, int Direction>
void relax(RowsView<Real> rows, const Real* b, Real* x) {
  forEachRow<Direction, Real>(rows, x, b, [=](auto weights, ptrdiff_t r) {
    const int32_t v = rows.targets[r];
    (addNeighbors(rows, weights, r, x, loadRow(b, v)) * rows.inversePivots[r]).store(rowOf(x, v));
  });
}

template <typename Real>
void sumClusters(const Real* fine, const int32_t* clusterOf, int32_t rows, Real* coarse) {
  for (int32_t v = 0; v < rows; v++) {
    Real* const sum = rowOf(coarse, clusterOf[v]);
    (Row<Real>::load(sum) + loadRow(fine, v)).store(sum);
  }
}

template <typename Real>
void gatherRows(const Real* from, const int32_t* indices, Real factor, int32_t rows, Real* to) {
  for (int32_t v = 0; v < rows; v++) (loadRow(from, indices[v]) * factor).store(rowOf(to, v));
}

template <typename Real>
void eliminate(RowsView<Real> steps, Real* x) {
  for (ptrdiff_t r = 0; r < steps.count; r++) {
    const int32_t v = steps.targets[r];
    const Row<Real> own = loadRow(x, v);
    for (ptrdiff_t e = steps.offsets[r], end = steps.offsets[r + 1]; e < end; e++) {
      Real* const row = x + steps.columns[e];
      (Row<Real>::load(row) + own * steps.weights[e]).store(row);
    }
    (own * steps.inversePivots[r]).store(rowOf(x, v));
  }
}

template <typename Real>
void substitute(RowsView<Real> steps, Real* x) {
  for (ptrdiff_t r = steps.count - 1; r >= 0; r--) {
    const int32_t v = steps.targets[r];
    addNeighbors(steps, StoredWeights<Real>{steps.weights}, r, x, loadRow(x, v)).store(rowOf(x, v));
  }
}

}  // namespace
}  // namespace spectral
