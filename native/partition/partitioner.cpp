#include "partition/partitioner.h"

#include <algorithm>
#include <cmath>

#include "partition/fiedler_bisection.h"
#include "partition/refiner.h"

namespace partition {
namespace {

constexpr Vertex kBaseWorthSharing = 500;

// Weights that are all zero say nothing, so such vertices count as equal.
spectral::OrderedGraph withUsableWeights(spectral::OrderedGraph input) {
  if (totalVertexWeight(input.graph.view()) == 0) input.graph.vertexWeights.clear();
  return input;
}

Buffer<double> degreesOf(const GraphView& graph) {
  Buffer<double> degrees(graph.vertexCount);
  for (Vertex v = 0; v < graph.vertexCount; v++) degrees[v] = graph.degree(v);
  return degrees;
}

// The limit can always be met, since the lightest part has room for any vertex.
double partLimitOf(const GraphView& graph, const Settings& settings) {
  const double mean = totalVertexWeight(graph) / settings.partCount;
  const double allowed = mean * std::min<double>(settings.imbalance, settings.partCount);
  if (!graph.vertexWeights) return std::max(std::ceil(mean), std::floor(allowed));
  const auto [lightest, heaviest] =
      std::minmax_element(graph.vertexWeights, graph.vertexWeights + graph.vertexCount);
  return std::max(allowed, *lightest == *heaviest
                               ? std::ceil(graph.vertexCount / double(settings.partCount)) * *heaviest
                               : mean + *heaviest);
}

Vertex baseTarget(Vertex vertexCount, const Settings& settings) {
  if (settings.split == Split::kMedian || settings.partCount == 1) return vertexCount;
  const double target =
      settings.split == Split::kBalanced
          ? std::max(double(30) * settings.partCount, vertexCount / double(30))
          : std::max(double(30) * settings.partCount + double(200), vertexCount / double(30));
  return static_cast<Vertex>(std::min<double>(target, vertexCount));
}

uint32_t seedFor(uint32_t seed, Run run, int attempt) {
  uint64_t mixed = seed;
  for (const int32_t word : {run.begin, run.end, attempt}) {
    mixed = (mixed + word + 1) * 0x9e3779b97f4a7c15;
    mixed ^= mixed >> 32;
  }
  return static_cast<uint32_t>(mixed);
}

}  // namespace

Partitioner::Partitioner(spectral::OrderedGraph input, const Settings& settings, const StopFlag& stop)
    : settings_(settings),
      input_(withUsableWeights(std::move(input))),
      degrees_(settings.split == Split::kNormalizedCut ? degreesOf(input_.graph.view()) : Buffer<double>()),
      partLimit_(partLimitOf(input_.graph.view(), settings)),
      team_(settings.threads),
      random_(seedFor(settings.seed, {}, 0)),
      hierarchy_({input_.graph.view(), degrees_.empty() ? nullptr : degrees_.data()},
                 baseTarget(input_.graph.vertexCount, settings), random_, team_, stop),
      lineup_(hierarchy_.coarsest()) {}

int Partitioner::attemptsFor(const BisectionRequest& request) const {
  if (settings_.split != Split::kBalanced) return 1;
  const double share = double(request.partCounts[0] + request.partCounts[1]) / settings_.partCount;
  const double budget = double(0.1) * input_.graph.vertexCount * share / (request.run.size() + double(100));
  return static_cast<int>(std::clamp(budget + double(2) * std::sqrt(share), 1.0, double(8)));
}

Bisection Partitioner::attempt(const Piece& piece, const BisectionRequest& request, int number,
                               const StopFlag& stop) const {
  const uint32_t seed = seedFor(settings_.seed, request.run, number);
  if (settings_.split == Split::kBalanced) {
    return bisectBalanced(piece.graph.view(), {request.partCounts, partLimit_, hierarchy_.grain(0)}, seed,
                          stop);
  }
  spectral::EigenRequest eigenRequest;
  eigenRequest.method = settings_.method;
  eigenRequest.seed = seed;
  const auto bisectPiece = settings_.split == Split::kMedian ? bisectAtMedian : bisectAtBottleneck;
  return {bisectPiece(piece, eigenRequest, stop), {}};
}

std::vector<Halves> Partitioner::bisect(const std::vector<BisectionRequest>& requests, const StopFlag& stop) {
  const int count = static_cast<int>(requests.size());
  std::vector<std::pair<int, int>> attempts;
  Vertex work = 0;
  for (int i = 0; i < count; i++) {
    for (int number = attemptsFor(requests[i]); number-- > 0;) attempts.emplace_back(i, number);
    work += requests[i].run.size();
  }
  std::vector<Bisection> results(attempts.size());
  team_.forEach(static_cast<int>(attempts.size()), work >= kBaseWorthSharing, [&](int task, int) {
    stop.throwIfRaised();
    const auto [index, number] = attempts[task];
    results[task] = attempt(lineup_.extract(requests[index].run), requests[index], number, stop);
  });
  std::vector<Halves> halves;
  auto first = results.begin();
  for (const BisectionRequest& request : requests) {
    const auto last = first + attemptsFor(request);
    const auto best = std::min_element(first, last, [](auto& a, auto& b) { return a.score < b.score; });
    const auto [begin, end] = request.run;
    // Very uneven vertex weights can leave a side with fewer vertices than parts.
    const Vertex middle = std::clamp(lineup_.divide(request.run, best->sides), begin + request.partCounts[0],
                                     end - request.partCounts[1]);
    halves.push_back({middle, {lineup_.weightOf({begin, middle}), lineup_.weightOf({middle, end})}});
    first = last;
  }
  return halves;
}

void Partitioner::refineUpward(Assignment& assignment, const StopFlag& stop) {
  const bool isBalanced = settings_.split == Split::kBalanced;
  Refiner refiner(isBalanced ? Objective::kBalancedCut : Objective::kNormalizedCut, team_, stop);
  const Effort effort{int(double(3)), int(double(10)), double(0.3)};
  for (int depth = hierarchy_.depth(); depth >= 0; depth--) {
    if (depth < hierarchy_.depth()) assignment.project(hierarchy_.clusterOf(depth));
    for (PartLoad& load : assignment.loads)
      load.limit = partLimit_ + coarseSlack(hierarchy_.grain(depth), hierarchy_.grain(0));
    refiner.refine(hierarchy_.level(depth), effort, assignment);
  }
  if (isBalanced && refiner.forceBalance(hierarchy_.level(0), assignment)) {
    refiner.refine(hierarchy_.level(0), effort, assignment);
  }
}

Labelling Partitioner::finish(const std::vector<Vertex>& bounds, const StopFlag& stop) {
  const Part partCount = static_cast<Part>(bounds.size()) - 1;
  Buffer<Label> baseLabels(baseCount());
  for (Part part = 0; part < partCount; part++) {
    for (Vertex place = bounds[part]; place < bounds[part + 1]; place++)
      baseLabels[lineup_.vertexAt(place)] = part;
  }
  Assignment assignment(hierarchy_.coarsest(), std::move(baseLabels), partCount);
  if (settings_.split != Split::kMedian) refineUpward(assignment, stop);
  const Buffer<Part> ordered(assignment.partOf.begin(), assignment.partOf.end());
  Labelling labelling{Buffer<Part>(ordered.size()), measure(input_.graph.view(), ordered.data(), partCount)};
  for (size_t v = 0; v < ordered.size(); v++) labelling.labels[input_.original[v]] = ordered[v];
  return labelling;
}

}  // namespace partition
