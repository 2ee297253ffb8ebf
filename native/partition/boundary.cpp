#include "partition/boundary.h"

#include <algorithm>
#include <utility>

namespace partition {

using State = VertexScratch::State;

const Frontier::Group* Frontier::find(Part target) const {
  const auto found = std::partition_point(groups.begin(), groups.end(),
                                          [target](const Group& group) { return group.target < target; });
  return found != groups.end() && found->target == target ? &*found : nullptr;
}

void BoundaryScanner::scan(const GraphView& graph, Part part, Assignment& assignment, VertexScratch& scratch,
                           Frontier& frontier) {
  neighbors_.resize(assignment.partCount());
  seeds_.clear();
  targets_.clear();
  Buffer<Vertex>& boundary = assignment.boundaries[part];
  double cut = 0;
  size_t kept = 0;
  for (const Vertex v : boundary) {
    if (assignment.partOf[v] != part || scratch.states[v] == State::Seen) continue;
    if (!addSeed(graph, v, assignment.partOf.data(), cut)) continue;
    scratch.states[v] = State::Seen;
    boundary[kept++] = v;
  }
  boundary.resize(kept);
  for (const Vertex v : boundary) scratch.states[v] = State::Unseen;
  assignment.loads[part].cut = cut;
  groupSeeds(frontier);
}

// Returns false for an inner vertex.
bool BoundaryScanner::addSeed(const GraphView& graph, Vertex v, const Label* partOf, double& cut) {
  const Part own = partOf[v];
  if (crossing_.size() < static_cast<size_t>(graph.neighborCount(v)))
    crossing_.resize(graph.neighborCount(v));
  int32_t* const crossing = crossing_.data();
  int32_t crossingCount = 0;
  double inner = 0;
  for (int32_t e = graph.offsets[v], end = graph.offsets[v + 1]; e < end; e++) {
    const int32_t isInner = partOf[graph.neighbors[e]] == own;
    inner += graph.weight(e) * isInner;
    crossing[crossingCount] = e;
    crossingCount += 1 - isInner;
  }
  if (crossingCount == 0) return false;
  Part target = own;
  double strongest = 0;
  for (int32_t i = 0; i < crossingCount; i++) {
    const Part part = partOf[graph.neighbors[crossing[i]]];
    const double tie = neighbors_[part].tieOfVertex += graph.weight(crossing[i]);
    cut += graph.weight(crossing[i]);
    target = tie > strongest ? part : target;
    strongest = std::max(strongest, tie);
  }
  for (int32_t i = 0; i < crossingCount; i++)
    neighbors_[partOf[graph.neighbors[crossing[i]]]].tieOfVertex = 0;
  if (neighbors_[target].seedCount++ == 0) targets_.push_back(target);
  neighbors_[target].tieOfSeeds += strongest;
  seeds_.push_back({v, target, strongest - inner});
  return true;
}

// A counting sort, in which each seedCount becomes the place of the group's next seed.
void BoundaryScanner::groupSeeds(Frontier& frontier) {
  std::sort(targets_.begin(), targets_.end());
  frontier.seeds.resize(seeds_.size());
  frontier.groups.clear();
  Seed* const grouped = frontier.seeds.data();
  int32_t start = 0;
  for (const Part target : targets_) {
    Neighbor& neighbor = neighbors_[target];
    const int32_t end = start + neighbor.seedCount;
    frontier.groups.push_back({target, {grouped + start, grouped + end}, neighbor.tieOfSeeds});
    neighbor.seedCount = std::exchange(start, end);
  }
  for (const Seed& seed : seeds_) grouped[neighbors_[seed.target].seedCount++] = seed;
  for (const Part target : targets_) neighbors_[target] = {};
}

}  // namespace partition
