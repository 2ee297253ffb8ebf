#include "spectral/multilevel/aggregation.h"

#include <algorithm>

namespace spectral {
namespace {

constexpr Vertex unassigned = -1;

// For each vertex, the least weight of an edge that may tie it to a cluster.
Buffer<double> strongThresholds(const GraphView& graph) {
  Buffer<double> thresholds(graph.weights ? graph.vertexCount : 0);
  for (size_t v = 0; v < thresholds.size(); v++) {
    double heaviest = 0;
    for (int32_t e = graph.offsets[v]; e < graph.offsets[v + 1]; e++)
      heaviest = std::max(heaviest, graph.weights[e]);
    thresholds[v] = 0.7 * heaviest;
  }
  return thresholds;
}

// Makes a cluster of each vertex whose strongly tied neighbours are free, or a third of them are.
void gatherNeighborhoods(const GraphView& graph, Aggregates& aggregates) {
  const Buffer<double> thresholds = strongThresholds(graph);
  const auto isStrong = [&](int32_t e) {
    return !graph.weights || graph.weights[e] >= thresholds[graph.neighbors[e]];
  };
  Buffer<Vertex>& clusterOf = aggregates.clusterOf;
  for (Vertex v = 0; v < graph.vertexCount; v++) {
    if (clusterOf[v] != unassigned) continue;
    int32_t strong = 0, available = 0;
    for (int32_t e = graph.offsets[v]; e < graph.offsets[v + 1]; e++) {
      strong += isStrong(e);
      available += isStrong(e) & (clusterOf[graph.neighbors[e]] == unassigned);
    }
    if (available == 0 || 3 * available < strong) continue;
    const Vertex cluster = clusterOf[v] = aggregates.count++;
    for (int32_t e = graph.offsets[v]; e < graph.offsets[v + 1]; e++) {
      Vertex& own = clusterOf[graph.neighbors[e]];
      own += -(isStrong(e) & (own == unassigned)) & (cluster + 1);
    }
  }
}

// Puts each vertex that is left with its heaviest neighbour.
void attachLeftovers(const GraphView& graph, Aggregates& aggregates) {
  Buffer<Vertex>& clusterOf = aggregates.clusterOf;
  for (Vertex v = 0; v < graph.vertexCount; v++) {
    if (clusterOf[v] != unassigned) continue;
    int32_t best = graph.offsets[v];
    for (int32_t e = best + 1; e < graph.offsets[v + 1]; e++) {
      if (graph.weight(e) > graph.weight(best)) best = e;
    }
    Vertex& cluster = clusterOf[graph.neighbors[best]];
    if (cluster == unassigned) cluster = aggregates.count++;
    clusterOf[v] = cluster;
  }
}

}  // namespace

Aggregates aggregate(const GraphView& graph) {
  Aggregates aggregates;
  aggregates.clusterOf.assign(graph.vertexCount, unassigned);
  gatherNeighborhoods(graph, aggregates);
  attachLeftovers(graph, aggregates);
  return aggregates;
}

}  // namespace spectral
