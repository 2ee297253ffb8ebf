#pragma once

#include <vector>

#include "partition/types.h"

namespace partition {

struct Measures {
  double edgeCut = 0;
  double normalizedCut = 0;  // the sum over parts of cut / volume
  double imbalance = 1;      // the heaviest part's weight over the mean; by count if nothing has weight
  std::vector<Vertex> vertexCounts;
};

// Each label must be below `partCount`.
Measures measure(const GraphView& graph, const Part* labels, Part partCount);

}  // namespace partition
