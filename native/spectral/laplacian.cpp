#include "spectral/laplacian.h"

#include <algorithm>
#include <cmath>

namespace spectral {

CsrMatrix laplacian(const GraphView& graph, bool normalized) {
  Buffer<double> roots(normalized ? graph.vertexCount : 0);
  for (size_t v = 0; v < roots.size(); v++) roots[v] = std::sqrt(graph.degree(static_cast<Vertex>(v)));
  CsrMatrix matrix;
  matrix.offsets.assign(graph.vertexCount + 1, 0);
  matrix.columns.reserve(graph.entryCount() + graph.vertexCount);
  matrix.values.reserve(graph.entryCount() + graph.vertexCount);
  std::vector<std::pair<Vertex, double>> row;
  for (Vertex v = 0; v < graph.vertexCount; v++) {
    row.clear();
    for (int32_t e = graph.offsets[v]; e < graph.offsets[v + 1]; e++) {
      const Vertex neighbor = graph.neighbors[e];
      row.emplace_back(neighbor, -graph.weight(e) / (normalized ? roots[v] * roots[neighbor] : 1));
    }
    if (!row.empty()) row.emplace_back(v, normalized ? 1 : graph.degree(v));
    std::sort(row.begin(), row.end());
    for (const auto& [column, value] : row) {
      matrix.columns.push_back(column);
      matrix.values.push_back(value);
    }
    matrix.offsets[v + 1] = static_cast<int32_t>(matrix.columns.size());
  }
  return matrix;
}

}  // namespace spectral
