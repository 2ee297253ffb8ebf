#pragma once

#include <vector>

#include "dense/kernels.h"

namespace dense {

// A batch of inputs as the first layer's factor: sparse when it is mostly zeros, as one-hot rows are.
class InputBatch {
 public:
  InputBatch(const Kernels& kernels, ptrdiff_t columns) : kernels_(kernels), columns_(columns) {}

  // The factor may point into `inputs`.
  const Factor& borrow(const float* inputs, ptrdiff_t rows);
  const Factor& copy(const float* inputs, ptrdiff_t rows);
  Factor transposed();

 private:
  struct SparseRows {
    std::vector<int> starts;
    std::vector<int> indices;
    std::vector<float> values;

    Factor factor(ptrdiff_t rows, ptrdiff_t columns) const {
      return {rows, columns, values.data(), 0, 0, starts.data(), indices.data()};
    }
  };

  bool compress(const float* inputs, ptrdiff_t rows);

  const Kernels& kernels_;
  ptrdiff_t columns_;
  Factor factor_{};
  std::vector<float> dense_;
  SparseRows sparse_;
  SparseRows sparseTransposed_;
};

}  // namespace dense
