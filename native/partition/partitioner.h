#pragma once

#include <vector>

#include "partition/balanced_bisection.h"
#include "partition/lineup.h"
#include "partition/measures.h"
#include "spectral/components.h"
#include "spectral/eigenpairs.h"

namespace partition {

enum class Split { kBalanced, kNormalizedCut, kMedian };

struct Settings {
  Part partCount;
  Split split;
  double imbalance;
  spectral::Method method;
  uint32_t seed;
  int threads;
};

struct BisectionRequest {
  Run run;
  std::array<Part, 2> partCounts;  // each side gets at least this many vertices
};

struct Halves {
  Vertex middle;
  std::array<double, 2> weights;
};

struct Labelling {
  Buffer<Part> labels;
  Measures measures;
};

// The native side of one partition. The graph is coarsened once, to a base graph; the caller then has
// runs of the base graph bisected until it has enough, and those are carried back up and refined.
class Partitioner {
 public:
  Partitioner(spectral::OrderedGraph input, const Settings& settings, const StopFlag& stop);

  Vertex baseCount() const { return hierarchy_.coarsest().graph.vertexCount; }

  // The runs must not overlap.
  std::vector<Halves> bisect(const std::vector<BisectionRequest>& requests, const StopFlag& stop);

  // Part p is the run from bounds[p] up to bounds[p + 1].
  Labelling finish(const std::vector<Vertex>& bounds, const StopFlag& stop);

 private:
  int attemptsFor(const BisectionRequest& request) const;
  Bisection attempt(const Piece& piece, const BisectionRequest& request, int number,
                    const StopFlag& stop) const;
  void refineUpward(Assignment& assignment, const StopFlag& stop);

  const Settings settings_;
  const spectral::OrderedGraph input_;
  const Buffer<double> degrees_;
  const double partLimit_;
  ThreadTeam team_;
  Random random_;
  const Hierarchy hierarchy_;
  Lineup lineup_;
};

}  // namespace partition
