#pragma once

#include <deque>

#include "spectral/problem.h"

namespace spectral {

// One graph of a hierarchy, and how the next comes from it: by exact elimination or by aggregation.
struct Level {
  Vertex size;
  bool eliminates;
  const SparseRows* rows;    // the elimination steps, or the Laplacian
  Buffer<Vertex> kept;       // by elimination; empty on the last level
  Buffer<Vertex> clusterOf;  // for aggregation
  bool cyclesTwice;  // each visit runs two cycles from here down, which stops errors growing with depth
};

// Ever smaller graphs that approximate the problem's Laplacian.
class Hierarchy {
 public:
  Hierarchy(Problem& problem, bool withFloats);
  Hierarchy(const Hierarchy&) = delete;

  std::vector<Level> levels;

 private:
  std::deque<SparseRows> ownedRows_;
};

}  // namespace spectral
