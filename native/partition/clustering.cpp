#include "partition/clustering.h"

#include <algorithm>
#include <vector>

namespace partition {
namespace {

constexpr Vertex noCluster = -1;
constexpr Vertex leastBlockSize = 1 << 15;
constexpr int mostMembers = 8;
constexpr int mostUnrelatedMembers = 4;
constexpr float weakestTie = 0.3f;  // as a share of the vertex's strongest

// Each cluster goes by the number of its first member, its leader.
class ClusterGrower {
 public:
  ClusterGrower(const GraphView& graph, double weightLimit)
      : graph_(graph),
        weightLimit_(weightLimit),
        leaderOf_(graph.vertexCount),
        clusters_(graph.vertexCount) {}

  void startAlone(Vertex first, Vertex last) {
    for (Vertex v = first; v < last; v++) {
      leaderOf_[v] = v;
      clusters_[v] = {0, static_cast<float>(graph_.vertexWeight(v) / weightLimit_), 1};
    }
  }

  bool isAlone(Vertex v) const { return clusters_[v].members == 1; }

  bool staysWithin(Vertex v, Vertex first, Vertex last) const {
    bool within = true;
    for (int32_t e = graph_.offsets[v]; e < graph_.offsets[v + 1]; e++) {
      within &= (graph_.neighbors[e] >= first) & (graph_.neighbors[e] < last);
    }
    return within;
  }

  // Joins the cluster with the best tie^2 / weight, which favours compact clusters of even weight.
  // A vertex whose strong ties are all to full clusters waits, so that no bottleneck is bridged.
  bool joinNeighbor(Vertex v) {
    const int32_t first = graph_.offsets[v], last = graph_.offsets[v + 1];
    double strongest = 0;
    for (int32_t e = first; e < last; e++) {
      strongest = std::max(strongest, clusters_[leaderOf_[graph_.neighbors[e]]].tie += graph_.weight(e));
    }
    const double scale = 1 / strongest;
    const float own = clusters_[v].weight;
    Vertex best = noCluster;
    float bestRating = 0;
    for (int32_t e = first; e < last; e++) {
      const Vertex leader = leaderOf_[graph_.neighbors[e]];
      Cluster& cluster = clusters_[leader];
      const float tie = static_cast<float>(cluster.tie * scale);
      const bool fits = (cluster.weight + own <= 1) & (cluster.members < mostMembers) & (tie >= weakestTie);
      const float rating = tie * tie / (cluster.weight + 1e-20f) * fits;
      best ^= (best ^ leader) & -static_cast<Vertex>(rating > bestRating);
      bestRating = std::max(bestRating, rating);
      cluster.tie = 0;
    }
    if (best != noCluster) join(v, best);
    return best != noCluster;
  }

  // Groups vertices that wait for the same cluster, such as the leaves of a hub, and isolated ones.
  void groupWaiting(const std::vector<Vertex>& waiting) {
    if (waiting.empty()) return;
    Buffer<Vertex> groupFor(graph_.vertexCount + 1, noCluster);
    for (const Vertex v : waiting) {
      if (!isAlone(v)) continue;
      Vertex& group = groupFor[favoriteOf(v) + 1];
      if (group != noCluster && clusters_[group].weight + clusters_[v].weight <= 1 &&
          clusters_[group].members < mostUnrelatedMembers) {
        join(v, group);
      } else {
        group = v;
      }
    }
  }

  // Clusters are numbered in the order of their leaders, which keeps neighbours close in memory.
  Clustering finish() {
    Buffer<Vertex> numberOf(graph_.vertexCount);
    Vertex count = 0;
    for (Vertex v = 0; v < graph_.vertexCount; v++) {
      numberOf[v] = count;
      count += leaderOf_[v] == v;
    }
    for (Vertex& leader : leaderOf_) leader = numberOf[leader];
    return {std::move(leaderOf_), count};
  }

 private:
  struct Cluster {
    double tie;    // to the vertex that is choosing, and otherwise 0
    float weight;  // as a share of the limit
    int32_t members;
  };

  void join(Vertex v, Vertex leader) {
    leaderOf_[v] = leader;
    clusters_[leader].weight += clusters_[v].weight;
    clusters_[leader].members++;
    clusters_[v].members = 0;
  }

  Vertex favoriteOf(Vertex v) const {
    if (graph_.neighborCount(v) == 0) return noCluster;
    int32_t heaviest = graph_.offsets[v];
    for (int32_t e = heaviest + 1; e < graph_.offsets[v + 1]; e++) {
      if (graph_.weight(e) > graph_.weight(heaviest)) heaviest = e;
    }
    return leaderOf_[graph_.neighbors[heaviest]];
  }

  const GraphView graph_;
  const double weightLimit_;
  Buffer<Vertex> leaderOf_;
  Buffer<Cluster> clusters_;
};

}  // namespace

// Blocks of consecutive vertices are clustered at once. A vertex with a neighbour in another block is put
// off until they all end, so the threads share nothing, and the blocks do not depend on their number.
Clustering clusterVertices(const GraphView& graph, double weightLimit, uint32_t seed, ThreadTeam& team) {
  const int blockCount = graph.vertexCount >= 4 * leastBlockSize   ? 4
                         : graph.vertexCount >= 2 * leastBlockSize ? 2
                                                                   : 1;
  const auto startOf = [&](int64_t block) {
    return static_cast<Vertex>(block * graph.vertexCount / blockCount);
  };
  ClusterGrower grower(graph, weightLimit);
  std::vector<std::vector<Vertex>> unplaced(blockCount);
  team.forEach(blockCount, true, [&](int block, int) {
    const Vertex first = startOf(block), last = startOf(block + 1);
    grower.startAlone(first, last);
    std::vector<Vertex> left;
    const auto visit = [&](Vertex v) {
      if (!grower.isAlone(v)) return;
      if ((blockCount > 1 && !grower.staysWithin(v, first, last)) || !grower.joinNeighbor(v))
        left.push_back(v);
    };
    const Vertex start = first + static_cast<Vertex>(seed % (last - first));
    for (Vertex v = start; v < last; v++) visit(v);
    for (Vertex v = start - 1; v >= first; v--) visit(v);
    unplaced[block] = std::move(left);
  });
  std::vector<Vertex> waiting;
  for (const auto& vertices : unplaced) {
    for (const Vertex v : vertices) {
      if (grower.isAlone(v) && (blockCount == 1 || !grower.joinNeighbor(v))) waiting.push_back(v);
    }
  }
  grower.groupWaiting(waiting);
  return grower.finish();
}

}  // namespace partition
