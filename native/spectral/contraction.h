#pragma once

#include "spectral/buffer.h"
#include "spectral/graph.h"
#include "spectral/thread_team.h"

namespace spectral {

// The members of cluster c, in rising order, are members[starts[c]] up to members[starts[c + 1]].
struct ClusterMembers {
  ClusterMembers(Vertex vertexCount, const Vertex* clusterOf, Vertex clusterCount);
  Buffer<Vertex> starts;
  Buffer<Vertex> members;
};

// The quotient graph: one vertex for each cluster, with vertex weights and parallel edges summed and
// inner edges dropped. Its Laplacian is the Galerkin product P' L P for the piecewise constant P.
// Rows are not sorted. Weight is float or double. A team makes it faster, with the same result.
template <typename Weight>
WeightedGraph<Weight> contract(const WeightedView<Weight>& fine, const Vertex* clusterOf, Vertex clusterCount,
                               ThreadTeam* team = nullptr);

}  // namespace spectral
