#pragma once

#include <algorithm>
#include <array>
#include <tuple>

#include "partition/assignment.h"

namespace partition {

enum class Objective { BalancedCut, NormalizedCut };

// Lower is better, and earlier members come first.
struct Score {
  double overload;
  double cut;
  double tilt;

  bool operator<(const Score& other) const {
    return std::tie(overload, cut, tilt) < std::tie(other.overload, other.cut, other.tilt);
  }
};

// What moving one vertex from one side of a pair to the other takes with it.
struct Move {
  double weight;
  double volume;
  double gain;     // its edges to the other side, less those to its own
  double outside;  // its edges to neither side
};

// Two parts that trade vertices.
struct PairLoad {
  std::array<PartLoad, 2> sides;

  void apply(int from, const Move& move) {
    PartLoad& source = sides[from];
    PartLoad& target = sides[1 - from];
    source.count--;
    target.count++;
    source.weight -= move.weight;
    target.weight += move.weight;
    source.volume -= move.volume;
    target.volume += move.volume;
    source.cut -= move.gain + move.outside;
    target.cut -= move.gain - move.outside;
  }

  double normalizedCut() const { return leakOf(sides[0]) + leakOf(sides[1]); }

  Score score(Objective objective) const {
    if (objective == Objective::NormalizedCut) return {0, normalizedCut(), 0};
    const double excess = std::max(sides[0].excess(), sides[1].excess());
    return {std::max(excess, 0.0), sides[0].cut + sides[1].cut, excess};
  }

 private:
  // The share of a part's volume that leaves it. Clamping absorbs the rounding of running sums.
  static double leakOf(const PartLoad& load) {
    return load.volume > 0 ? std::clamp(load.cut / load.volume, 0.0, 1.0) : 0;
  }
};

}  // namespace partition
