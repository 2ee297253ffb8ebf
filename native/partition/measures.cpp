#include "partition/measures.h"

#include <algorithm>

namespace partition {

Measures measure(const GraphView& graph, const Part* labels, Part partCount) {
  struct Totals {
    double weight, volume, cut;
  };
  std::vector<Totals> parts(partCount);
  Measures measures;
  measures.vertexCounts.resize(partCount);
  for (Vertex v = 0; v < graph.vertexCount; v++) {
    const Part own = labels[v];
    measures.vertexCounts[own]++;
    parts[own].weight += graph.vertexWeight(v);
    parts[own].volume += graph.degree(v);
    for (int32_t e = graph.offsets[v]; e < graph.offsets[v + 1]; e++) {
      if (labels[graph.neighbors[e]] != own) parts[own].cut += graph.weight(e);
    }
  }
  double total = 0, heaviest = 0;
  for (const Totals& part : parts) {
    measures.edgeCut += part.cut;
    if (part.volume > 0) measures.normalizedCut += part.cut / part.volume;
    total += part.weight;
    heaviest = std::max(heaviest, part.weight);
  }
  measures.edgeCut /= 2;
  if (total == 0) {
    total = graph.vertexCount;
    heaviest = *std::max_element(measures.vertexCounts.begin(), measures.vertexCounts.end());
  }
  measures.imbalance = heaviest * partCount / total;
  return measures;
}

}  // namespace partition
