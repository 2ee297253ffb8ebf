#pragma once

#include <vector>

#include "spectral/graph.h"

namespace spectral {

// A graph renumbered breadth-first, which puts neighbours close in memory and each component in one run.
struct OrderedGraph {
  WeightedGraph<double> graph;
  Buffer<Vertex> original;              // the old number of each new vertex
  std::vector<Vertex> componentStarts;  // component c is the new vertices from entry c up to entry c + 1

  Vertex componentCount() const { return static_cast<Vertex>(componentStarts.size()) - 1; }
  // A copy of one component, numbered from 0.
  WeightedGraph<double> component(Vertex index) const;
};

// Components come in the order of their lowest vertices.
OrderedGraph orderBreadthFirst(const GraphView& graph);

}  // namespace spectral
