#pragma once

#include "partition/types.h"

namespace partition {

struct Clustering {
  Buffer<Vertex> clusterOf;
  Vertex clusterCount = 0;
};

// Gathers tightly joined vertices into clusters of up to eight, none heavier than `weightLimit` unless it is
// one vertex. Unlike the aggregates of a multigrid solver, they must stay light enough to balance parts with.
Clustering clusterVertices(const GraphView& graph, double weightLimit, uint32_t seed, ThreadTeam& team);

}  // namespace partition
