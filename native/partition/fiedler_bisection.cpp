#include "partition/fiedler_bisection.h"

#include "partition/embedding.h"

namespace partition {
namespace {

constexpr Embedding::Direction alongFiedler{1, 0};

// Deals each component to the lighter side.
Buffer<Label> dealComponents(const Components& components) {
  const spectral::OrderedGraph& ordered = components.ordered;
  Buffer<Label> sides(ordered.graph.vertexCount);
  std::array<std::pair<double, Vertex>, 2> weightAndCount{};
  for (const Vertex c : components.byWeight) {
    const int side = weightAndCount[1] < weightAndCount[0];
    weightAndCount[side].first += components.weights[c];
    weightAndCount[side].second++;
    for (Vertex v = ordered.componentStarts[c]; v < ordered.componentStarts[c + 1]; v++)
      sides[ordered.original[v]] = side;
  }
  return sides;
}

}  // namespace

Buffer<Label> bisectAtMedian(const Piece& piece, spectral::EigenRequest request, const StopFlag& stop) {
  const Level level = piece.level();
  const double half = totalVertexWeight(level.graph) / 2;
  const Embedding embedding(Components(level.graph), half, nullptr, request, stop);
  return sweepCut(level, nullptr, embedding.orderAlong(alongFiedler), Objective::BalancedCut, {half, half});
}

Buffer<Label> bisectAtBottleneck(const Piece& piece, spectral::EigenRequest request, const StopFlag& stop) {
  const Level level = piece.level();
  const Components components(level.graph);
  if (components.byWeight.size() > 1) return dealComponents(components);
  request.tolerance = sweepTolerance;
  const Embedding embedding(components, 0, level.volumes, request, stop);
  return sweepCut(level, piece.outside.data(), embedding.orderAlong(alongFiedler), Objective::NormalizedCut,
                  {});
}

}  // namespace partition
