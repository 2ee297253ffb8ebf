#pragma once

#include "spectral/graph.h"

namespace spectral {

struct Aggregates {
  Buffer<Vertex> clusterOf;
  Vertex count = 0;
};

// Groups the vertices of a connected graph into small clusters of two or more, such that each vertex is
// tied to its cluster by one of its own heavier edges.
Aggregates aggregate(const GraphView& graph);

}  // namespace spectral
