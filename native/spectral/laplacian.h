#pragma once

#include "spectral/graph.h"

namespace spectral {

// A matrix in CSR form, with rising columns in each row.
struct CsrMatrix {
  Buffer<int32_t> offsets;
  Buffer<Vertex> columns;
  Buffer<double> values;
};

// D - A, or D^-1/2 (D - A) D^-1/2. The row of an isolated vertex is empty.
CsrMatrix laplacian(const GraphView& graph, bool normalized);

}  // namespace spectral
