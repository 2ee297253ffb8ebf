#pragma once

#include "partition/objective.h"

namespace partition {

// A subgraph to bisect.
struct Piece {
  Graph graph;
  // For the normalized cut only: each vertex's volume, and the weight of its edges that leave the piece.
  Buffer<double> volumes;
  Buffer<double> outside;

  Level level() const { return {graph.view(), volumes.empty() ? nullptr : volumes.data()}; }
};

// The side of each vertex at the best of the cuts that put a prefix of `order` on side 0.
// Neither side is empty. `outside` may be null.
Buffer<Label> sweepCut(const Level& level, const double* outside, const Buffer<Vertex>& order,
                       Objective objective, const std::array<double, 2>& limits);

}  // namespace partition
