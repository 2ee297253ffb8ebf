#pragma once

#include "partition/hierarchy.h"
#include "partition/objective.h"

namespace partition {

struct BalancedTask {
  std::array<Part, 2> partCounts;  // how many parts each side will become
  double partLimit;                // the most that one of those may weigh
  double inputGrain;               // the mean weight of a vertex of the caller's graph
};

struct Bisection {
  Buffer<Label> sides;
  Score score;
};

// One attempt at a small cut with weights in proportion to the part counts: coarsen, sweep the lowest
// eigenvectors of the coarsest graph in several directions, and refine the best cuts on the way back.
Bisection bisectBalanced(const GraphView& graph, const BalancedTask& task, uint32_t seed,
                         const StopFlag& stop);

// How far past its limit a part may go on a level whose vertices weigh `grain`: finer levels mend that
// more cheaply than a coarse one can avoid it.
inline double coarseSlack(double grain, double inputGrain) {
  return double(0.5) * std::max(0.0, grain - inputGrain);
}

}  // namespace partition
