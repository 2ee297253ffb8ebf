#include "dense/input_batch.h"

#include <numeric>

#include "dense/matrix.h"

namespace dense {
namespace {

// The sparse product wins on rows at least this long, with at most one nonzero in this many.
constexpr ptrdiff_t shortestSparseRow = 64;
constexpr ptrdiff_t columnsPerNonzero = 16;

}  // namespace

const Factor& InputBatch::borrow(const float* inputs, ptrdiff_t rows) {
  factor_ = compress(inputs, rows) ? sparse_.factor(rows, columns_)
                                   : Factor{rows, columns_, inputs, columns_, 1, nullptr, nullptr};
  return factor_;
}

const Factor& InputBatch::copy(const float* inputs, ptrdiff_t rows) {
  if (!borrow(inputs, rows).rowStarts) {
    dense_.assign(inputs, inputs + rows * columns_);
    factor_.values = dense_.data();
  }
  return factor_;
}

bool InputBatch::compress(const float* inputs, ptrdiff_t rows) {
  if (columns_ < shortestSparseRow) return false;
  const ptrdiff_t limit = columns_ / columnsPerNonzero;
  auto& [starts, indices, values] = sparse_;
  starts.resize(rows + 1);
  if (values.size() < static_cast<size_t>(rows * limit)) {
    indices.resize(rows * limit);
    values.resize(rows * limit);
  }
  for (ptrdiff_t row = 0; row < rows; row++, inputs += columns_) {
    const ptrdiff_t count = kernels_.findNonzeros(inputs, columns_, limit, indices.data() + starts[row]);
    if (count > limit) return false;
    starts[row + 1] = starts[row] + static_cast<int>(count);
    for (int entry = starts[row]; entry < starts[row + 1]; entry++) values[entry] = inputs[indices[entry]];
  }
  return true;
}

Factor InputBatch::transposed() {
  if (!factor_.rowStarts) return dense::transposed(factor_);
  // A counting sort by column. Filling column c advances starts[c + 1] from that column's start to its end.
  auto& [starts, indices, values] = sparseTransposed_;
  const int entries = sparse_.starts[factor_.rows];
  starts.assign(columns_ + 2, 0);
  indices.resize(entries);
  values.resize(entries);
  for (int entry = 0; entry < entries; entry++) starts[sparse_.indices[entry] + 2]++;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (int row = 0; row < factor_.rows; row++) {
    for (int entry = sparse_.starts[row]; entry < sparse_.starts[row + 1]; entry++) {
      const int place = starts[sparse_.indices[entry] + 1]++;
      indices[place] = row;
      values[place] = sparse_.values[entry];
    }
  }
  return sparseTransposed_.factor(columns_, factor_.rows);
}

}  // namespace dense
