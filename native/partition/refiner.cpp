#include "partition/refiner.h"

#include <algorithm>
#include <thread>

#include "spectral/contraction.h"

namespace partition {
namespace {

constexpr size_t kBoundaryWorthSharing = 2000;

// Holds a pair's two parts, once all earlier pairs are done with them.
class Turn {
 public:
  Turn(const PartPair& pair, std::vector<std::atomic<int>>& turns) : pair_(pair), turns_(turns) {
    for (int side = 0; side < 2; side++) {
      while (turns_[pair.parts[side]].load(std::memory_order_acquire) != pair.turns[side])
        std::this_thread::yield();
    }
  }
  ~Turn() {
    for (int side = 0; side < 2; side++)
      turns_[pair_.parts[side]].store(pair_.turns[side] + 1, std::memory_order_release);
  }

 private:
  const PartPair& pair_;
  std::vector<std::atomic<int>>& turns_;
};

}  // namespace

Refiner::Refiner(Objective objective, ThreadTeam& team, const StopFlag& stop)
    : objective_(objective), team_(team), stop_(stop), tools_(team.size()) {}

void Refiner::refine(const Level& level, const Effort& effort, Assignment& assignment) {
  scratch_.fit(level.graph.vertexCount);
  frontiers_.resize(assignment.partCount());
  changed_.assign(assignment.partCount(), 1);
  size_t boundarySize = 0;
  for (const auto& boundary : assignment.boundaries) boundarySize += boundary.size();
  worthSharing_ = boundarySize >= kBoundaryWorthSharing;
  for (int round = 0; round < effort.rounds; round++) {
    scanChangedParts(level, assignment);
    listPairs(assignment.partCount());
    if (!searchPairs(level, effort, assignment)) break;
  }
}

void Refiner::scanChangedParts(const Level& level, Assignment& assignment) {
  team_.forEach(assignment.partCount(), worthSharing_, [&](Part part, int member) {
    stop_.throwIfRaised();
    if (changed_[part])
      tools_[member].scanner.scan(level.graph, part, assignment, scratch_, frontiers_[part]);
  });
}

void Refiner::listPairs(Part partCount) {
  pairs_.clear();
  for (Part part = 0; part < partCount; part++) {
    for (const Frontier::Group& group : frontiers_[part].groups) {
      if (!changed_[part] && !changed_[group.target]) continue;
      const Frontier::Group* facing = frontiers_[group.target].find(part);
      if (facing && group.target < part) continue;
      pairs_.push_back({{part, group.target},
                        {group.seeds, facing ? facing->seeds : SeedRange{}},
                        group.tie / group.seeds.size(),
                        {}});
    }
  }
  spreadPairs(partCount);
}

// Colours the pairs so that those of one colour share no part, and sorts by colour: threads seldom wait.
void Refiner::spreadPairs(Part partCount) {
  if (pairs_.size() < 2) return;
  constexpr int kLastColor = 63;
  std::vector<uint64_t> usedColors(partCount);
  std::vector<int32_t> colors;
  for (const PartPair& pair : pairs_) {
    const uint64_t used = usedColors[pair.parts[0]] | usedColors[pair.parts[1]];
    int color = 0;
    while (color < kLastColor && (used >> color & 1)) color++;
    for (const Part part : pair.parts) usedColors[part] |= uint64_t{1} << color;
    colors.push_back(color);
  }
  const spectral::ClusterMembers byColor(static_cast<int32_t>(colors.size()), colors.data(), kLastColor + 1);
  std::vector<PartPair> spread;
  spread.reserve(pairs_.size());
  std::vector<int> turns(partCount);
  for (const int32_t index : byColor.members) {
    PartPair& pair = spread.emplace_back(pairs_[index]);
    pair.turns = {turns[pair.parts[0]]++, turns[pair.parts[1]]++};
  }
  pairs_ = std::move(spread);
}

// Returns whether any pair improved.
bool Refiner::searchPairs(const Level& level, const Effort& effort, Assignment& assignment) {
  std::fill(changed_.begin(), changed_.end(), 0);
  std::vector<std::atomic<int>> turns(assignment.partCount());
  team_.forEach(static_cast<int>(pairs_.size()), worthSharing_, [&](int index, int member) {
    const PartPair& pair = pairs_[index];
    const Turn turn(pair, turns);
    stop_.throwIfRaised();
    const size_t seedCount = pair.seeds[0].size() + pair.seeds[1].size();
    const int patience = std::min<double>(
        {effort.basePatience + effort.patiencePerSeed * seedCount, double(2) * seedCount, double(1000)});
    const auto [before, after] =
        tools_[member].pairRefiner.improve(level, objective_, pair, patience, assignment, scratch_);
    if (after.overload < before.overload || after.cut < before.cut)
      changed_[pair.parts[0]] = changed_[pair.parts[1]] = 1;
  });
  return std::find(changed_.begin(), changed_.end(), 1) != changed_.end();
}

bool Refiner::forceBalance(const Level& level, Assignment& assignment) {
  auto& loads = assignment.loads;
  const auto isOverloaded = [](const PartLoad& load) { return load.excess() > 0; };
  if (std::none_of(loads.begin(), loads.end(), isOverloaded)) return false;
  scratch_.fit(level.graph.vertexCount);
  for (bool progressed = true; progressed;) {
    progressed = false;
    std::vector<Buffer<Seed>> members(loads.size());
    for (Vertex v = 0; v < level.graph.vertexCount; v++) {
      if (isOverloaded(loads[assignment.partOf[v]]))
        members[assignment.partOf[v]].push_back({v, 0, -level.graph.degree(v)});
    }
    for (Part part = 0; part < assignment.partCount(); part++) {
      const Buffer<Seed>& seeds = members[part];
      while (!seeds.empty() && isOverloaded(loads[part])) {
        stop_.throwIfRaised();
        const auto lightest = std::min_element(loads.begin(), loads.end(),
                                               [](auto& a, auto& b) { return a.excess() < b.excess(); });
        const Part target = static_cast<Part>(lightest - loads.begin());
        if (target == part) break;
        const PartPair pair{
            {part, target}, {SeedRange{seeds.data(), seeds.data() + seeds.size()}, {}}, -seeds[0].gain, {}};
        const auto [before, after] = tools_[0].pairRefiner.improve(
            level, objective_, pair, static_cast<int>(seeds.size()), assignment, scratch_);
        if (!(after.overload < before.overload)) break;
        progressed = true;
      }
    }
  }
  return true;
}

}  // namespace partition
