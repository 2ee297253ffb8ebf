#pragma once

#include "spectral/buffer.h"
#include "spectral/graph.h"

namespace spectral {

// Like GraphView, with edge weights of any precision.
template <typename Weight>
struct WeightedView {
  Vertex vertexCount;
  const int32_t* offsets;
  const Vertex* neighbors;
  const Weight* weights;        // null when every edge weighs 1
  const double* vertexWeights;  // null when every vertex weighs 1
};

// A graph that owns its arrays. A weight array is empty when all of its weights are 1.
template <typename Weight>
struct WeightedGraph {
  Vertex vertexCount = 0;
  Buffer<int32_t> offsets;
  Buffer<Vertex> neighbors;
  Buffer<Weight> weights;
  Buffer<double> vertexWeights;

  WeightedView<Weight> view() const {
    return {vertexCount, offsets.data(), neighbors.data(), weights.empty() ? nullptr : weights.data(),
            vertexWeights.empty() ? nullptr : vertexWeights.data()};
  }
};

// The members of cluster c, in rising order, are members[starts[c]] up to members[starts[c + 1]].
struct ClusterMembers {
  ClusterMembers(Vertex vertexCount, const Vertex* clusterOf, Vertex clusterCount);
  Buffer<Vertex> starts;
  Buffer<Vertex> members;
};

// The quotient graph: one vertex for each cluster, with vertex weights and parallel edges summed and
// inner edges dropped. Its Laplacian is the Galerkin product P' L P for the piecewise constant P.
// Rows are not sorted. Weight is float or double.
template <typename Weight>
WeightedGraph<Weight> contract(const WeightedView<Weight>& fine, const Vertex* clusterOf,
                               Vertex clusterCount);

}  // namespace spectral
