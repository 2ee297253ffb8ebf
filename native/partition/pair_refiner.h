#pragma once

#include "partition/gain_queue.h"
#include "partition/objective.h"

namespace partition {

// A vertex from which a search starts, with the part that it is most drawn to.
struct Seed {
  Vertex vertex;
  Part target;
  double gain;
};

struct SeedRange {
  const Seed* first = nullptr;
  const Seed* last = nullptr;
  const Seed* begin() const { return first; }
  const Seed* end() const { return last; }
  size_t size() const { return last - first; }
};

// Two parts, and the seeds that each offers the other.
struct PartPair {
  std::array<Part, 2> parts;
  std::array<SeedRange, 2> seeds;
  double typicalEdgeWeight;
  std::array<int, 2> turns;  // how many pairs come earlier in the round, for each part
};

// Working memory for each vertex. Each thread has its own, since parts interleave within cache lines.
struct VertexScratch {
  enum class State : uint8_t { Unseen, Seen, Moved };

  void fit(size_t vertexCount) {
    if (states.size() >= vertexCount) return;
    states.assign(vertexCount, State::Unseen);
    gains = Buffer<double>(vertexCount);
  }

  Buffer<State> states;  // all Unseen between uses
  Buffer<double> gains;
};

// The Fiduccia-Mattheyses search on two parts: move the vertex of highest gain, even at a loss, each
// vertex once at most, and go back to the best state seen.
class PairRefiner {
 public:
  struct Outcome {
    Score before;
    Score after;
  };

  // Gives up after `patience` moves without a new best.
  Outcome improve(const Level& level, Objective objective, const PartPair& pair, int patience,
                  Assignment& assignment, VertexScratch& scratch);

 private:
  class Search;
  std::array<GainQueue, 2> queues_;
  Buffer<Vertex> seen_;
  Buffer<Vertex> moved_;
};

}  // namespace partition
