#pragma once

#include <vector>

#include "partition/balance.h"
#include "partition/hierarchy.h"
#include "partition/refiner.h"

namespace partition {

// Carries rival assignments from a hierarchy's coarsest level to its finest, refining them at each.
class Ascent {
 public:
  static constexpr size_t mostRivals = 6;

  // `limits` has each part's greatest weight. The graph of `balance` may be finer than the hierarchy's
  // finest.
  Ascent(const Hierarchy& hierarchy, Objective objective, std::vector<double> limits, const Balance& balance,
         ThreadTeam& team, const StopFlag& stop);

  // On a coarse level a part may pass its limit by about one vertex: finer levels mend that more cheaply
  // than a coarse one can avoid it.
  double limitAt(int depth, Part part) const;

  // Returns the rivals that last to the end, best first.
  std::vector<Assignment> run(std::vector<Assignment> rivals, const Effort& effort);

 private:
  void refine(int depth, const Effort& effort, Assignment& assignment);
  size_t survivorCount(int depth, const Assignment& best) const;

  const Hierarchy& hierarchy_;
  const Objective objective_;
  const std::vector<double> limits_;
  const Balance balance_;
  Refiner refiner_;
};

// The score of a whole balanced assignment, whose cuts must be up to date.
Score balancedScore(const Assignment& assignment);

// Sorts by balancedScore, and keeps at most `count` that differ.
void keepBest(std::vector<Assignment>& rivals, size_t count);

}  // namespace partition
