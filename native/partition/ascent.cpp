#include "partition/ascent.h"

#include <algorithm>

namespace partition {
namespace {

constexpr double rivalBudget = 1.0 / 60;  // boundary vertices refined for each input vertex, at each level

}  // namespace

Ascent::Ascent(const Hierarchy& hierarchy, Objective objective, std::vector<double> limits,
               const Balance& balance, ThreadTeam& team, const StopFlag& stop)
    : hierarchy_(hierarchy),
      objective_(objective),
      limits_(std::move(limits)),
      balance_(balance),
      refiner_(objective, team, stop) {}

double Ascent::limitAt(int depth, Part part) const {
  return limits_[part] + std::max(0.0, hierarchy_.grain(depth) - balance_.grain);
}

std::vector<Assignment> Ascent::run(std::vector<Assignment> rivals, const Effort& effort) {
  for (int depth = hierarchy_.depth();; depth--) {
    for (Assignment& rival : rivals) refine(depth, effort, rival);
    keepBest(rivals, rivals.size());
    keepBest(rivals, survivorCount(depth, rivals[0]));
    if (depth == 0) return rivals;
    for (Assignment& rival : rivals) rival.project(hierarchy_.clusterOf(depth - 1));
  }
}

void Ascent::refine(int depth, const Effort& effort, Assignment& assignment) {
  const Level level = hierarchy_.level(depth);
  for (Part part = 0; part < assignment.partCount(); part++)
    assignment.loads[part].limit = limitAt(depth, part);
  refiner_.refine(level, effort, assignment);
  if (depth == 0 && objective_ == Objective::BalancedCut &&
      refiner_.forceBalance(level, balance_.tolerance, assignment)) {
    refiner_.refine(level, effort, assignment);
  }
}

// A coarse level misjudges a cut of few edges, since one cluster astride a bottleneck can triple its cost.
// Such cuts are also the cheap ones to refine, so the shorter the boundary, the more rivals go on.
size_t Ascent::survivorCount(int depth, const Assignment& best) const {
  const double inputVertexCount = hierarchy_.totalWeight() / balance_.grain;
  const double affordable = rivalBudget * inputVertexCount / (1 + best.boundarySize());
  const double fewest = depth > 0 && depth == hierarchy_.depth() ? 2 : 1;
  return static_cast<size_t>(std::max(fewest, std::min<double>(mostRivals, affordable)));
}

Score balancedScore(const Assignment& assignment) {
  Score score{0, 0, assignment.loads[0].excess()};
  for (const PartLoad& load : assignment.loads) {
    score.cut += load.cut;
    score.tilt = std::max(score.tilt, load.excess());
  }
  score.overload = std::max(score.tilt, 0.0);
  return score;
}

// Equal scores nearly always mean the same cut, and one copy of it is enough.
void keepBest(std::vector<Assignment>& rivals, size_t count) {
  const auto isBetter = [](const Assignment& a, const Assignment& b) {
    return balancedScore(a) < balancedScore(b);
  };
  std::stable_sort(rivals.begin(), rivals.end(), isBetter);
  const auto end = std::unique(rivals.begin(), rivals.end(),
                               [&](const auto& a, const auto& b) { return !isBetter(a, b); });
  rivals.erase(rivals.begin() + std::min<size_t>(count, end - rivals.begin()), rivals.end());
}

}  // namespace partition
