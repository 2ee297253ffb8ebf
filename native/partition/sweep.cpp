#include "partition/sweep.h"

namespace partition {

Buffer<Label> sweepCut(const Level& level, const double* outside, const Buffer<Vertex>& order,
                       Objective objective, const std::array<double, 2>& limits) {
  const GraphView& graph = level.graph;
  Buffer<Label> sides(graph.vertexCount);
  PairLoad load;
  for (int side = 0; side < 2; side++) load.sides[side].limit = limits[side];
  for (Vertex v = 0; v < graph.vertexCount; v++) {
    sides[v] = 1;
    load.sides[1].weight += graph.vertexWeight(v);
    load.sides[1].volume += level.volume(v);
    load.sides[1].cut += outside ? outside[v] : 0;
  }
  Score best{};
  Vertex bestLength = 0;
  for (Vertex length = 1; length < graph.vertexCount; length++) {
    const Vertex v = order[length - 1];
    double gain = 0;
    for (int32_t e = graph.offsets[v]; e < graph.offsets[v + 1]; e++) {
      gain += graph.weight(e) * (1 - 2 * sides[graph.neighbors[e]]);
    }
    sides[v] = 0;
    load.apply(1, {graph.vertexWeight(v), level.volume(v), gain, outside ? outside[v] : 0});
    const Score score = load.score(objective);
    if (length == 1 || score < best) {
      best = score;
      bestLength = length;
    }
  }
  for (Vertex i = bestLength; i < graph.vertexCount; i++) sides[order[i]] = 1;
  return sides;
}

}  // namespace partition
