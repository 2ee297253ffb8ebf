#include "spectral/contraction.h"

#include <algorithm>

namespace spectral {

ClusterMembers::ClusterMembers(Vertex vertexCount, const Vertex* clusterOf, Vertex clusterCount)
    : starts(clusterCount + 2, 0), members(vertexCount) {
  // Counting two places ahead lets the filling pass leave each start where it belongs.
  for (Vertex v = 0; v < vertexCount; v++) starts[clusterOf[v] + 2]++;
  for (Vertex c = 0; c < clusterCount; c++) starts[c + 2] += starts[c + 1];
  for (Vertex v = 0; v < vertexCount; v++) members[starts[clusterOf[v] + 1]++] = v;
  starts.pop_back();
}

namespace {

constexpr int32_t entriesWorthAThread = 50'000;

// The rows of clusters `first` up to `last`, as a graph whose neighbours keep their cluster numbers.
// Whether a neighbouring cluster is new to the row cannot be predicted, so the inner loop has no branch.
template <typename Weight>
WeightedGraph<Weight> mergeRows(const WeightedView<Weight> fine, const Vertex* clusterOf,
                                const ClusterMembers& clusters, Vertex first, Vertex last) {
  const int32_t innerEdgeSlot = fine.entryCount() + 1;
  WeightedGraph<Weight> rows;
  rows.vertexCount = last - first;
  rows.offsets.resize(rows.vertexCount + 1);
  rows.vertexWeights.resize(rows.vertexCount);
  rows.neighbors.resize(size_t{1} + innerEdgeSlot);
  rows.weights.resize(size_t{1} + innerEdgeSlot);
  Buffer<int32_t> slotOf(clusters.starts.size(), -1);
  Vertex* const neighbors = rows.neighbors.data();
  Weight* const weights = rows.weights.data();
  int32_t end = 0;
  for (Vertex c = first; c < last; c++) {
    const int32_t rowStart = rows.offsets[c - first] = end;
    double vertexWeight = 0;
    slotOf[c] = innerEdgeSlot;
    weights[innerEdgeSlot] = 0;
    for (Vertex i = clusters.starts[c], lastMember = clusters.starts[c + 1]; i < lastMember; i++) {
      const Vertex v = clusters.members[i];
      vertexWeight += fine.vertexWeight(v);
      for (int32_t e = fine.offsets[v], stop = fine.offsets[v + 1]; e < stop; e++) {
        const Vertex target = clusterOf[fine.neighbors[e]];
        const int32_t known = slotOf[target];
        const int32_t isNew = known < rowStart;
        const int32_t slot = known + (-isNew & (end - known));
        neighbors[end] = target;
        weights[end] = 0;
        weights[slot] += fine.weight(e);
        slotOf[target] = slot;
        end += isNew;
      }
    }
    slotOf[c] = -1;
    rows.vertexWeights[c - first] = vertexWeight;
  }
  rows.offsets.back() = end;
  rows.neighbors.resize(end);
  rows.weights.resize(end);
  return rows;
}

// The first block already has room for all the others, which are appended to it in place.
template <typename Weight>
WeightedGraph<Weight> joinRows(std::vector<WeightedGraph<Weight>>& blocks, ThreadTeam& team) {
  WeightedGraph<Weight>& whole = blocks[0];
  std::vector<int32_t> firstEntries;
  for (size_t b = 1; b < blocks.size(); b++) {
    const WeightedGraph<Weight>& block = blocks[b];
    const int32_t firstEntry = firstEntries.emplace_back(whole.offsets.back());
    whole.offsets.resize(whole.offsets.size() + block.vertexCount);
    std::transform(block.offsets.begin(), block.offsets.end(), whole.offsets.begin() + whole.vertexCount,
                   [firstEntry](int32_t offset) { return firstEntry + offset; });
    whole.vertexWeights.insert(whole.vertexWeights.end(), block.vertexWeights.begin(),
                               block.vertexWeights.end());
    whole.vertexCount += block.vertexCount;
  }
  whole.neighbors.resize(whole.offsets.back());
  whole.weights.resize(whole.offsets.back());
  team.forEach(2 * static_cast<int>(firstEntries.size()), true, [&](int task, int) {
    const WeightedGraph<Weight>& block = blocks[1 + task / 2];
    const int32_t at = firstEntries[task / 2];
    if (task % 2 == 0) {
      std::copy(block.weights.begin(), block.weights.end(), whole.weights.begin() + at);
    } else {
      std::copy(block.neighbors.begin(), block.neighbors.end(), whole.neighbors.begin() + at);
    }
  });
  return std::move(whole);
}

}  // namespace

template <typename Weight>
WeightedGraph<Weight> contract(const WeightedView<Weight>& fine, const Vertex* clusterOf, Vertex clusterCount,
                               ThreadTeam* team) {
  const ClusterMembers clusters(fine.vertexCount, clusterOf, clusterCount);
  // Each block reserves address space for the whole graph, so there are only a few.
  const int blockCount = team ? std::min({team->size(), fine.entryCount() / entriesWorthAThread, 4}) : 1;
  if (blockCount < 2) return mergeRows(fine, clusterOf, clusters, 0, clusterCount);
  std::vector<WeightedGraph<Weight>> blocks(blockCount);
  const auto startOf = [&](int64_t block) { return static_cast<Vertex>(block * clusterCount / blockCount); };
  team->forEach(blockCount, true, [&](int block, int) {
    blocks[block] = mergeRows(fine, clusterOf, clusters, startOf(block), startOf(block + 1));
  });
  return joinRows(blocks, *team);
}

template WeightedGraph<float> contract(const WeightedView<float>&, const Vertex*, Vertex, ThreadTeam*);
template WeightedGraph<double> contract(const WeightedView<double>&, const Vertex*, Vertex, ThreadTeam*);

}  // namespace spectral
