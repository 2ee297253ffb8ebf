#include "partition/pair_refiner.h"

namespace partition {

using State = VertexScratch::State;

class PairRefiner::Search {
 public:
  Search(PairRefiner& owner, const Level& level, Objective objective, const PartPair& pair,
         Assignment& assignment, VertexScratch& scratch)
      : owner_(owner),
        level_(level),
        objective_(objective),
        parts_(pair.parts),
        partOf_(assignment.partOf.data()),
        states_(scratch.states.data()),
        gains_(scratch.gains.data()),
        load_{{assignment.loads[parts_[0]], assignment.loads[parts_[1]]}} {
    owner_.seen_.clear();
    owner_.moved_.clear();
    for (int side = 0; side < 2; side++) {
      owner_.queues_[side].reset(pair.typicalEdgeWeight / 2);
      // An earlier pair may have put a seed's gain out of date. That can only misorder the moves.
      for (const Seed& seed : pair.seeds[side]) {
        if (partOf_[seed.vertex] == parts_[side]) enqueueFirst(seed.vertex, side, seed.gain);
      }
    }
  }

  const PairLoad& load() const { return load_; }

  // Returns false when no vertex can move.
  bool moveBest() {
    const std::array<Vertex, 2> offers{offerOf(0), offerOf(1)};
    if (offers[0] == GainQueue::noVertex && offers[1] == GainQueue::noVertex) return false;
    const int side = objective_ == Objective::BalancedCut ? sideForBalance(offers) : sideForRatio(offers);
    if (offers[side] == GainQueue::noVertex) return false;
    move(offers[side], side);
    return true;
  }

  // Keeps the first `kept` moves, and tells the assignment where they may have made new boundary.
  void finish(size_t kept, Assignment& assignment) {
    const GraphView& graph = level_.graph;
    for (size_t i = kept; i < owner_.moved_.size(); i++) {
      Label& label = partOf_[owner_.moved_[i]];
      label = parts_[0] + parts_[1] - label;
    }
    for (const Vertex v : owner_.seen_) states_[v] = State::Unseen;
    for (size_t i = 0; i < kept; i++) {
      const Vertex v = owner_.moved_[i];
      const Part left = parts_[0] + parts_[1] - partOf_[v];
      assignment.boundaries[partOf_[v]].push_back(v);
      for (int32_t e = graph.offsets[v]; e < graph.offsets[v + 1]; e++) {
        if (partOf_[graph.neighbors[e]] == left) assignment.boundaries[left].push_back(graph.neighbors[e]);
      }
    }
  }

 private:
  void enqueueFirst(Vertex v, int side, double gain) {
    states_[v] = State::Seen;
    owner_.seen_.push_back(v);
    owner_.queues_[side].push(v, gains_[v] = gain);
  }

  // A part never gives up its last vertex.
  Vertex offerOf(int side) {
    if (load_.sides[side].count <= 1) return GainQueue::noVertex;
    return owner_.queues_[side].best(
        [this](Vertex v, double gain) { return (states_[v] == State::Seen) & (gains_[v] == gain); });
  }

  // A move may overload its target, which must then give something back: so full parts can still swap.
  int sideForBalance(const std::array<Vertex, 2>& offers) const {
    const int fuller = load_.sides[1].excess() > load_.sides[0].excess();
    if (load_.sides[fuller].excess() > 0) return fuller;
    if (offers[0] == GainQueue::noVertex || offers[1] == GainQueue::noVertex)
      return offers[0] == GainQueue::noVertex;
    return gains_[offers[1 - fuller]] > gains_[offers[fuller]] ? 1 - fuller : fuller;
  }

  int sideForRatio(const std::array<Vertex, 2>& offers) const {
    if (offers[0] == GainQueue::noVertex || offers[1] == GainQueue::noVertex)
      return offers[0] == GainQueue::noVertex;
    const auto cutAfter = [&](int side) {
      PairLoad trial = load_;
      trial.apply(side, {0, level_.volume(offers[side]), gains_[offers[side]], 0});
      return trial.normalizedCut();
    };
    return cutAfter(1) < cutAfter(0);
  }

  double gainOf(Vertex v, int side) const {
    const GraphView& graph = level_.graph;
    const Part own = parts_[side], other = parts_[1 - side];
    double gain = 0;
    for (int32_t e = graph.offsets[v], end = graph.offsets[v + 1]; e < end; e++) {
      const Part part = partOf_[graph.neighbors[e]];
      gain += graph.weight(e) * static_cast<double>((part == other) - (part == own));
    }
    return gain;
  }

  // The loads follow the edges themselves, in double precision, and not the queue's running gains.
  void move(Vertex v, int from) {
    const GraphView& graph = level_.graph;
    const Part source = parts_[from], target = parts_[1 - from];
    Move move{graph.vertexWeight(v), level_.volume(v), 0, 0};
    partOf_[v] = target;
    states_[v] = State::Moved;
    owner_.moved_.push_back(v);
    for (int32_t e = graph.offsets[v], end = graph.offsets[v + 1]; e < end; e++) {
      const Vertex u = graph.neighbors[e];
      const Part part = partOf_[u];
      if ((part != source) & (part != target)) {
        move.outside += graph.weight(e);
        continue;
      }
      const int side = part == parts_[1];
      const double pull = graph.weight(e) * static_cast<double>(2 * (part == target) - 1);
      move.gain += pull;
      if (states_[u] == State::Seen) {
        owner_.queues_[side].push(u, gains_[u] -= 2 * pull);
      } else if (states_[u] == State::Unseen) {
        enqueueFirst(u, side, gainOf(u, side));
      }
    }
    load_.apply(from, move);
  }

  PairRefiner& owner_;
  const Level level_;
  const Objective objective_;
  const std::array<Part, 2> parts_;
  Label* const partOf_;
  State* const states_;
  double* const gains_;
  PairLoad load_;
};

PairRefiner::Outcome PairRefiner::improve(const Level& level, Objective objective, const PartPair& pair,
                                          int patience, Assignment& assignment, VertexScratch& scratch) {
  Search search(*this, level, objective, pair, assignment, scratch);
  PairLoad best = search.load();
  Outcome outcome{best.score(objective), best.score(objective)};
  size_t kept = 0;
  while (moved_.size() < kept + patience && search.moveBest()) {
    const Score score = search.load().score(objective);
    if (!(score < outcome.after)) continue;
    outcome.after = score;
    best = search.load();
    kept = moved_.size();
  }
  search.finish(kept, assignment);
  for (int side = 0; side < 2; side++) assignment.loads[pair.parts[side]] = best.sides[side];
  return outcome;
}

}  // namespace partition
