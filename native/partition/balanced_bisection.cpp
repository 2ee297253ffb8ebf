#include "partition/balanced_bisection.h"

#include <algorithm>
#include <cmath>

#include "partition/embedding.h"
#include "partition/refiner.h"
#include "partition/sweep.h"

namespace partition {
namespace {

constexpr Embedding::Direction kDirections[] = {{1, 0, 0}, {0, 1, 0},  {1, 1, 0}, {-1, 1, 0}, {0, 0, 1},
                                                {1, 0, 1}, {-1, 0, 1}, {0, 1, 1}, {0, -1, 1}};

Score scoreOf(const Assignment& halves) {
  return PairLoad{{halves.loads[0], halves.loads[1]}}.score(Objective::kBalancedCut);
}

class BalancedBisector {
 public:
  BalancedBisector(const GraphView& graph, const BalancedTask& task, uint32_t seed, const StopFlag& stop)
      : task_(task),
        stop_(stop),
        random_(seed),
        hierarchy_({graph, nullptr}, double(32), random_, alone_, stop),
        refiner_(Objective::kBalancedCut, alone_, stop),
        totalWeight_(totalVertexWeight(graph)) {}

  Bisection run() {
    sweepEigenvectors();
    size_t survivors = double(2);
    for (int depth = hierarchy_.depth();; depth--) {
      for (Assignment& halves : candidates_) refine(depth, halves);
      keepBest(survivors);
      if (depth == 0) break;
      survivors = std::max<size_t>(1, survivors / 2);
      for (Assignment& halves : candidates_) halves.project(hierarchy_.clusterOf(depth - 1));
    }
    return {std::move(candidates_[0].partOf), scoreOf(candidates_[0])};
  }

 private:
  double shareOf(int side) const {
    return totalWeight_ * task_.partCounts[side] / (task_.partCounts[0] + task_.partCounts[1]);
  }

  // A side that will be divided again leaves some of the allowed imbalance to those later cuts.
  double limitOf(int side, int depth) const {
    const double room = std::max(0.0, task_.partLimit * task_.partCounts[side] - shareOf(side));
    const double laterCuts = std::ceil(std::log2(task_.partCounts[side]));
    return shareOf(side) + room / (1 + double(0.5) * laterCuts) +
           coarseSlack(hierarchy_.grain(depth), task_.inputGrain);
  }

  void sweepEigenvectors() {
    const Level level = hierarchy_.coarsest();
    const std::array<double, 2> limits{limitOf(0, hierarchy_.depth()), limitOf(1, hierarchy_.depth())};
    spectral::EigenRequest request;
    request.count = double(5) > 4 ? 3 : 2;
    request.method = spectral::Method::Dense;
    request.tolerance = 1e-2;
    const Embedding embedding(Components(level.graph), shareOf(0), level.graph.vertexWeights, request, stop_);
    for (int i = 0; i < double(5); i++) {
      Embedding::Direction direction = kDirections[i];
      if (i > 0 && embedding.vectorCount() < 2) break;
      if (random_() & 256)
        for (double& x : direction) x = -x;
      Buffer<Label> sides =
          sweepCut(level, nullptr, embedding.orderAlong(direction), Objective::kBalancedCut, limits);
      candidates_.emplace_back(level, std::move(sides), 2);
    }
  }

  void refine(int depth, Assignment& halves) {
    const Level level = hierarchy_.level(depth);
    for (int side = 0; side < 2; side++) halves.loads[side].limit = limitOf(side, depth);
    const Effort effort{int(double(2)), int(double(6)), double(0.3)};
    refiner_.refine(level, effort, halves);
    if (depth == 0 && refiner_.forceBalance(level, halves)) refiner_.refine(level, effort, halves);
  }

  // Equal scores nearly always mean the same cut, and one copy of it is enough.
  void keepBest(size_t count) {
    const auto isBetter = [](const Assignment& a, const Assignment& b) { return scoreOf(a) < scoreOf(b); };
    std::stable_sort(candidates_.begin(), candidates_.end(), isBetter);
    const auto end = std::unique(candidates_.begin(), candidates_.end(),
                                 [&](auto& a, auto& b) { return !isBetter(a, b); });
    candidates_.erase(candidates_.begin() + std::min<size_t>(count, end - candidates_.begin()),
                      candidates_.end());
  }

  const BalancedTask task_;
  const StopFlag& stop_;
  Random random_;
  ThreadTeam alone_{1};
  const Hierarchy hierarchy_;
  Refiner refiner_;
  const double totalWeight_;
  std::vector<Assignment> candidates_;
};

}  // namespace

Bisection bisectBalanced(const GraphView& graph, const BalancedTask& task, uint32_t seed,
                         const StopFlag& stop) {
  return BalancedBisector(graph, task, seed, stop).run();
}

}  // namespace partition
