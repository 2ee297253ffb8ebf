#include "partition/balance.h"

#include <algorithm>
#include <cmath>

namespace partition {

Balance::Balance(const GraphView& graph, Part partCount, double imbalance) {
  const double total = totalVertexWeight(graph);
  const double mean = total / partCount;
  const double allowed = mean * std::min<double>(imbalance, partCount);
  grain = total / graph.vertexCount;
  if (graph.vertexWeights) {
    const double heaviest = *std::max_element(graph.vertexWeights, graph.vertexWeights + graph.vertexCount);
    partLimit = std::max({allowed, mean + grain, heaviest});
    tolerance = std::max(0.0, mean + heaviest - partLimit);
  } else {
    partLimit = std::max(std::ceil(mean), std::floor(allowed));
  }
}

}  // namespace partition
