#include "partition/embedding.h"

#include <algorithm>
#include <numeric>

namespace partition {
namespace {

// The solver needs positive masses, and a vertex may weigh nothing.
Buffer<double> positiveMasses(const double* masses, const Vertex* vertices, Vertex count) {
  double largest = 0;
  for (Vertex v = 0; v < count; v++) largest = std::max(largest, masses[vertices[v]]);
  Buffer<double> positive(count, 1.0);
  if (largest == 0) return positive;
  for (Vertex v = 0; v < count; v++) positive[v] = std::max(masses[vertices[v]] / largest, 1e-12);
  return positive;
}

}  // namespace

Components::Components(const GraphView& graph)
    : ordered(spectral::orderBreadthFirst(graph)),
      byWeight(ordered.componentCount()),
      weights(byWeight.size()) {
  const GraphView view = ordered.graph.view();
  for (Vertex c = 0; c < ordered.componentCount(); c++) {
    for (Vertex v = ordered.componentStarts[c]; v < ordered.componentStarts[c + 1]; v++)
      weights[c] += view.vertexWeight(v);
  }
  std::iota(byWeight.begin(), byWeight.end(), 0);
  std::stable_sort(byWeight.begin(), byWeight.end(),
                   [&](Vertex a, Vertex b) { return weights[a] > weights[b]; });
}

Embedding::Embedding(const Components& components, double leadingWeight, const double* masses,
                     spectral::EigenRequest request, const StopFlag& stop) {
  const spectral::OrderedGraph& ordered = components.ordered;
  Vertex straddler = 0;
  double before = 0;
  for (const Vertex c : components.byWeight) {
    if (order_.empty() || before < leadingWeight) {
      straddler = c;
      solvedStart_ = order_.size();
    }
    before += components.weights[c];
    order_.insert(order_.end(), ordered.original.begin() + ordered.componentStarts[c],
                  ordered.original.begin() + ordered.componentStarts[c + 1]);
  }
  Graph solved = ordered.component(straddler);
  request.count = std::min(request.count, solved.vertexCount - 1);
  if (request.count == 0) return;
  request.mass = masses ? spectral::Mass::VertexWeights : spectral::Mass::Identity;
  if (masses) solved.vertexWeights = positiveMasses(masses, &order_[solvedStart_], solved.vertexCount);
  vectors_ = spectral::nontrivialEigenpairs(solved.view(), request, stop).vectors;
}

Buffer<Vertex> Embedding::orderAlong(const Direction& direction) const {
  if (vectors_.empty()) return order_;
  std::vector<std::pair<double, Vertex>> positions(vectors_[0].size());
  for (size_t i = 0; i < positions.size(); i++) {
    positions[i].second = order_[solvedStart_ + i];
    for (size_t k = 0; k < vectors_.size(); k++) positions[i].first += direction[k] * vectors_[k][i];
  }
  std::sort(positions.begin(), positions.end());
  Buffer<Vertex> order = order_;
  for (size_t i = 0; i < positions.size(); i++) order[solvedStart_ + i] = positions[i].second;
  return order;
}

}  // namespace partition
