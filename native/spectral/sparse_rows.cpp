#include "spectral/sparse_rows.h"

#include <array>
#include <numeric>

namespace spectral {

void sortByLength(const GraphView& graph, Buffer<Vertex>& vertices) {
  constexpr int32_t longest = 63;
  const auto length = [&](Vertex v) { return std::min(graph.neighborCount(v), longest); };
  std::array<Vertex, tileRows> unsorted;
  for (size_t begin = 0; begin < vertices.size(); begin += tileRows) {
    const size_t count = std::min<size_t>(tileRows, vertices.size() - begin);
    std::copy_n(&vertices[begin], count, unsorted.begin());
    std::array<Vertex, longest + 2> starts{};
    for (size_t i = 0; i < count; i++) starts[length(unsorted[i]) + 1]++;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (size_t i = 0; i < count; i++) vertices[begin + starts[length(unsorted[i])]++] = unsorted[i];
  }
}

SparseRows SparseRows::ofLaplacian(const GraphView& graph, double shift) {
  const Vertex count = graph.vertexCount;
  SparseRows rows;
  rows.targets.resize(count);
  rows.offsets.resize(count + 1);
  rows.columns.resize(graph.entryCount());
  rows.weights.resize(graph.weights ? graph.entryCount() : 0);
  rows.inversePivots.resize(count);
  std::iota(rows.targets.begin(), rows.targets.end(), 0);
  sortByLength(graph, rows.targets);
  int32_t end = 0;
  for (Vertex r = 0; r < count; r++) {
    const Vertex v = rows.targets[r];
    for (int32_t e = graph.offsets[v], last = graph.offsets[v + 1]; e < last; e++, end++) {
      rows.columns[end] = columnOf(graph.neighbors[e]);
      if (graph.weights) rows.weights[end] = graph.weights[e];
    }
    rows.offsets[r + 1] = end;
    rows.inversePivots[r] = 1 / (graph.degree(v) + shift * graph.vertexWeight(v));
  }
  return rows;
}

void SparseRows::resize(Vertex rowCount, int64_t entryCount) {
  targets.resize(rowCount);
  offsets.resize(rowCount + 1);
  inversePivots.resize(rowCount);
  columns.resize(entryCount);
  weights.resize(entryCount);
}

void SparseRows::addFloats() {
  floatWeights.assign(weights.begin(), weights.end());
  floatInversePivots.assign(inversePivots.begin(), inversePivots.end());
}

}  // namespace spectral
