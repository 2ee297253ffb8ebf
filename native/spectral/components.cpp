#include "spectral/components.h"

#include <algorithm>

namespace spectral {
namespace {

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace

OrderedGraph orderBreadthFirst(const GraphView& graph) {
  const Vertex count = graph.vertexCount;
  OrderedGraph ordered;
  WeightedGraph<double>& result = ordered.graph;
  result.vertexCount = count;
  result.offsets.resize(count + 1);
  result.neighbors.resize(graph.entryCount());
  if (graph.weights) result.weights.resize(graph.entryCount());
  ordered.original.resize(count + 1);
  Buffer<Vertex> renumbered(count, -1);
  Vertex* const queue = ordered.original.data();
  Vertex queued = 0, root = 0;
  int32_t end = 0;
  for (Vertex next = 0; next < count; next++) {
    if (next == queued) {
      while (renumbered[root] >= 0) root++;
      ordered.componentStarts.push_back(next);
      renumbered[root] = queued;
      queue[queued++] = root;
    }
    // The queue tells which rows come next, and on a large graph each would be a cache miss.
    if (next + 24 < queued) {
      prefetch(graph.offsets + queue[next + 24]);
      const int32_t ahead = graph.offsets[queue[next + 12]];
      prefetch(graph.neighbors + ahead);
      prefetch(graph.neighbors + graph.offsets[queue[next + 12] + 1]);
      if (graph.weights) prefetch(graph.weights + ahead);
    }
    const Vertex v = queue[next];
    const int32_t first = graph.offsets[v], last = graph.offsets[v + 1];
    result.offsets[next] = end;
    if (graph.weights) std::copy(graph.weights + first, graph.weights + last, result.weights.data() + end);
    for (int32_t e = first; e < last; e++) {
      const Vertex neighbor = graph.neighbors[e];
      const Vertex known = renumbered[neighbor];
      const Vertex isNew = known < 0;
      queue[queued] = neighbor;
      result.neighbors[end++] = renumbered[neighbor] = known + (-isNew & (queued + 1));
      queued += isNew;
    }
  }
  result.offsets[count] = end;
  ordered.componentStarts.push_back(count);
  ordered.original.pop_back();
  if (graph.vertexWeights) {
    result.vertexWeights.resize(count);
    for (Vertex v = 0; v < count; v++) result.vertexWeights[v] = graph.vertexWeights[queue[v]];
  }
  return ordered;
}

WeightedGraph<double> OrderedGraph::component(Vertex index) const {
  const Vertex first = componentStarts[index], last = componentStarts[index + 1];
  const int32_t firstEntry = graph.offsets[first], lastEntry = graph.offsets[last];
  WeightedGraph<double> part;
  part.vertexCount = last - first;
  part.offsets.assign(graph.offsets.begin() + first, graph.offsets.begin() + last + 1);
  for (int32_t& offset : part.offsets) offset -= firstEntry;
  part.neighbors.assign(graph.neighbors.begin() + firstEntry, graph.neighbors.begin() + lastEntry);
  for (Vertex& neighbor : part.neighbors) neighbor -= first;
  if (!graph.weights.empty()) {
    part.weights.assign(graph.weights.begin() + firstEntry, graph.weights.begin() + lastEntry);
  }
  if (!graph.vertexWeights.empty()) {
    part.vertexWeights.assign(graph.vertexWeights.begin() + first, graph.vertexWeights.begin() + last);
  }
  return part;
}

}  // namespace spectral
