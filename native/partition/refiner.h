#pragma once

#include <vector>

#include "partition/boundary.h"

namespace partition {

// How hard refinement tries.
struct Effort {
  int rounds;
  int patience;  // the fruitless moves that a search may make, besides some for each of its seeds
};

// Improves an assignment in rounds. A round searches each pair of touching parts, and pairs with no part
// in common run at once, with the result that they would have one after another.
class Refiner {
 public:
  Refiner(Objective objective, ThreadTeam& team, const StopFlag& stop);

  // Leaves each part's cut up to date.
  void refine(const Level& level, const Effort& effort, Assignment& assignment);

  // After `refine`, moves vertices from parts that are still more than `tolerance` over their limits to
  // the lightest parts, touching or not. Returns whether any moved.
  bool forceBalance(const Level& level, double tolerance, Assignment& assignment);

 private:
  // Aligned so that two threads never write to one cache line.
  struct alignas(128) Tools {
    BoundaryScanner scanner;
    PairRefiner pairRefiner;
    VertexScratch scratch;
  };

  Tools& toolsFor(int member, const Level& level);
  void scanChangedParts(const Level& level, Assignment& assignment);
  void listPairs(Part partCount);
  void spreadPairs(Part partCount);
  bool searchPairs(const Level& level, const Effort& effort, Assignment& assignment);

  bool shedLoad(const Level& level, double tolerance, Assignment& assignment);

  const Objective objective_;
  ThreadTeam& team_;
  const StopFlag& stop_;
  std::vector<Tools> tools_;
  std::vector<Frontier> frontiers_;
  std::vector<PartPair> pairs_;
  std::vector<uint8_t> changed_;
  bool worthSharing_ = false;
};

}  // namespace partition
