#pragma once

#include "partition/types.h"

namespace partition {

struct Clustering {
  static constexpr int kMostMembers = 8;

  Buffer<Vertex> clusterOf;
  Vertex clusterCount = 0;
};

// Gathers tightly joined vertices into small clusters, none heavier than `weightLimit` unless it is one
// vertex. Unlike the aggregates of a multigrid solver, they must stay light enough to balance parts with.
Clustering clusterVertices(const GraphView& graph, double weightLimit, uint32_t seed, ThreadTeam& team);

}  // namespace partition
