#include "partition/refiner.h"

#include <algorithm>
#include <numeric>
#include <thread>

#include "spectral/contraction.h"

namespace partition {
namespace {

constexpr size_t boundaryWorthSharing = 2000;
constexpr double gainWorthARound = 0.005;  // as a share of the pair's cut
constexpr size_t mostPatience = 1000;

// A long boundary has longer plateaus to cross, and a pair that barely touches is not worth a search.
int patienceFor(const PartPair& pair, const Effort& effort) {
  const size_t seedCount = pair.seeds[0].size() + pair.seeds[1].size();
  return static_cast<int>(std::min<size_t>({effort.patience + seedCount / 3, seedCount, mostPatience}));
}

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
  frontiers_.resize(assignment.partCount());
  changed_.assign(assignment.partCount(), 1);
  worthSharing_ = assignment.boundarySize() >= boundaryWorthSharing;
  for (int round = 0; round < effort.rounds; round++) {
    scanChangedParts(level, assignment);
    listPairs(assignment.partCount());
    if (!searchPairs(level, effort, assignment)) break;
  }
}

Refiner::Tools& Refiner::toolsFor(int member, const Level& level) {
  tools_[member].scratch.fit(level.graph.vertexCount);
  return tools_[member];
}

void Refiner::scanChangedParts(const Level& level, Assignment& assignment) {
  team_.forEach(assignment.partCount(), worthSharing_, [&](Part part, int member) {
    stop_.throwIfRaised();
    if (!changed_[part]) return;
    Tools& tools = toolsFor(member, level);
    tools.scanner.scan(level.graph, part, assignment, tools.scratch, frontiers_[part]);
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
  constexpr int lastColor = 63;
  std::vector<uint64_t> usedColors(partCount);
  std::vector<int32_t> colors;
  for (const PartPair& pair : pairs_) {
    const uint64_t used = usedColors[pair.parts[0]] | usedColors[pair.parts[1]];
    int color = 0;
    while (color < lastColor && (used >> color & 1)) color++;
    for (const Part part : pair.parts) usedColors[part] |= uint64_t{1} << color;
    colors.push_back(color);
  }
  const spectral::ClusterMembers byColor(static_cast<int32_t>(colors.size()), colors.data(), lastColor + 1);
  std::vector<PartPair> spread;
  spread.reserve(pairs_.size());
  std::vector<int> turns(partCount);
  for (const int32_t index : byColor.members) {
    PartPair& pair = spread.emplace_back(pairs_[index]);
    pair.turns = {turns[pair.parts[0]]++, turns[pair.parts[1]]++};
  }
  pairs_ = std::move(spread);
}

// Returns whether any pair improved enough for another round.
bool Refiner::searchPairs(const Level& level, const Effort& effort, Assignment& assignment) {
  std::fill(changed_.begin(), changed_.end(), 0);
  std::vector<std::atomic<int>> turns(assignment.partCount());
  team_.forEach(static_cast<int>(pairs_.size()), worthSharing_, [&](int index, int member) {
    const PartPair& pair = pairs_[index];
    const Turn turn(pair, turns);
    stop_.throwIfRaised();
    Tools& tools = toolsFor(member, level);
    const auto [before, after] = tools.pairRefiner.improve(level, objective_, pair, patienceFor(pair, effort),
                                                           assignment, tools.scratch);
    if (after.overload < before.overload || after.cut < before.cut * (1 - gainWorthARound))
      changed_[pair.parts[0]] = changed_[pair.parts[1]] = 1;
  });
  return std::find(changed_.begin(), changed_.end(), 1) != changed_.end();
}

bool Refiner::forceBalance(const Level& level, double tolerance, Assignment& assignment) {
  bool moved = false;
  while (shedLoad(level, tolerance, assignment)) moved = true;
  return moved;
}

// Pairs each overloaded part with the lightest that are still unpaired. Returns whether that helped.
bool Refiner::shedLoad(const Level& level, double tolerance, Assignment& assignment) {
  const auto& loads = assignment.loads;
  const auto isOverloaded = [tolerance](const PartLoad& load) { return load.excess() > tolerance; };
  if (std::none_of(loads.begin(), loads.end(), isOverloaded)) return false;
  std::vector<Buffer<Seed>> members(loads.size());
  for (Vertex v = 0; v < level.graph.vertexCount; v++) {
    const Part part = assignment.partOf[v];
    if (isOverloaded(loads[part])) members[part].push_back({v, part, -level.graph.degree(v)});
  }
  std::vector<Part> byLoad(loads.size());
  std::iota(byLoad.begin(), byLoad.end(), 0);
  std::stable_sort(byLoad.begin(), byLoad.end(),
                   [&](Part a, Part b) { return loads[a].excess() < loads[b].excess(); });
  Tools& tools = toolsFor(0, level);
  bool helped = false;
  for (size_t light = 0, heavy = byLoad.size() - 1; light < heavy && isOverloaded(loads[byLoad[heavy]]);
       light++, heavy--) {
    stop_.throwIfRaised();
    const Buffer<Seed>& seeds = members[byLoad[heavy]];
    const PartPair pair{{byLoad[heavy], byLoad[light]},
                        {SeedRange{seeds.data(), seeds.data() + seeds.size()}, {}},
                        -seeds[0].gain,
                        {}};
    const auto [before, after] = tools.pairRefiner.improve(
        level, objective_, pair, static_cast<int>(seeds.size()), assignment, tools.scratch);
    helped |= after.overload < before.overload;
  }
  return helped;
}

}  // namespace partition
