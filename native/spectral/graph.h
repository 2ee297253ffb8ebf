#pragma once

#include <cstdint>

namespace spectral {

using Vertex = int32_t;

// An undirected graph in CSR form, with each edge stored in both directions and no self-loops.
struct GraphView {
  Vertex vertexCount;
  const int32_t* offsets;
  const Vertex* neighbors;
  const double* weights;        // null when every edge weighs 1
  const double* vertexWeights;  // null when every vertex weighs 1
};

}  // namespace spectral
