#include "spectral/contraction.h"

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

// Whether a neighbouring cluster is new to the row cannot be predicted, so the inner loop has no branch.
template <typename Weight, typename WeightOf>
void mergeRows(const WeightedView<Weight>& fine, const Vertex* clusterOf, const ClusterMembers& clusters,
               WeightOf weightOf, WeightedGraph<Weight>& coarse) {
  const int32_t innerEdgeSlot = fine.offsets[fine.vertexCount] + 1;
  coarse.neighbors.resize(size_t{1} + innerEdgeSlot);
  coarse.weights.resize(size_t{1} + innerEdgeSlot);
  Buffer<int32_t> slotOf(coarse.vertexCount, -1);
  Vertex* const neighbors = coarse.neighbors.data();
  Weight* const weights = coarse.weights.data();
  int32_t end = 0;
  for (Vertex c = 0; c < coarse.vertexCount; c++) {
    const int32_t rowStart = coarse.offsets[c] = end;
    slotOf[c] = innerEdgeSlot;
    weights[innerEdgeSlot] = 0;
    for (Vertex i = clusters.starts[c], last = clusters.starts[c + 1]; i < last; i++) {
      const Vertex v = clusters.members[i];
      for (int32_t e = fine.offsets[v], stop = fine.offsets[v + 1]; e < stop; e++) {
        const Vertex target = clusterOf[fine.neighbors[e]];
        const int32_t known = slotOf[target];
        const int32_t isNew = known < rowStart;
        const int32_t slot = known + (-isNew & (end - known));
        neighbors[end] = target;
        weights[end] = 0;
        weights[slot] += weightOf(e);
        slotOf[target] = slot;
        end += isNew;
      }
    }
    slotOf[c] = -1;
  }
  coarse.offsets[coarse.vertexCount] = end;
  coarse.neighbors.resize(end);
  coarse.weights.resize(end);
}

}  // namespace

template <typename Weight>
WeightedGraph<Weight> contract(const WeightedView<Weight>& fine, const Vertex* clusterOf,
                               Vertex clusterCount) {
  WeightedGraph<Weight> coarse;
  coarse.vertexCount = clusterCount;
  coarse.offsets.resize(clusterCount + 1);
  coarse.vertexWeights.assign(clusterCount, 0.0);
  for (Vertex v = 0; v < fine.vertexCount; v++) {
    coarse.vertexWeights[clusterOf[v]] += fine.vertexWeights ? fine.vertexWeights[v] : 1.0;
  }
  const ClusterMembers clusters(fine.vertexCount, clusterOf, clusterCount);
  if (const Weight* weights = fine.weights) {
    mergeRows(
        fine, clusterOf, clusters, [weights](int32_t e) { return weights[e]; }, coarse);
  } else {
    mergeRows(
        fine, clusterOf, clusters, [](int32_t) { return Weight{1}; }, coarse);
  }
  return coarse;
}

template WeightedGraph<float> contract(const WeightedView<float>&, const Vertex*, Vertex);
template WeightedGraph<double> contract(const WeightedView<double>&, const Vertex*, Vertex);

}  // namespace spectral
