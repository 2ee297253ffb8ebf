#pragma once

#include <array>
#include <vector>

#include "partition/types.h"
#include "spectral/components.h"
#include "spectral/eigenpairs.h"

namespace partition {

// A sweep needs only the order of a vector's entries, and refinement mends small errors in that.
constexpr double sweepTolerance = 0.03;

// A graph's components, heaviest first.
struct Components {
  explicit Components(const GraphView& graph);

  spectral::OrderedGraph ordered;
  std::vector<Vertex> byWeight;
  std::vector<double> weights;
};

// Lines a graph's vertices up for a sweep. Components follow one another whole, and the one in which the
// cut must fall is laid out by its lowest eigenvectors.
class Embedding {
 public:
  using Direction = std::array<double, 2>;

  // The cut is to fall after `leadingWeight`. M in L x = v M x is `masses`, or the identity if null.
  Embedding(const Components& components, double leadingWeight, const double* masses,
            spectral::EigenRequest request, const StopFlag& stop);

  // Sorts by a combination of the eigenvectors. Ties go by vertex number.
  Buffer<Vertex> orderAlong(const Direction& direction) const;

 private:
  Buffer<Vertex> order_;
  size_t solvedStart_ = 0;
  std::vector<Buffer<double>> vectors_;
};

}  // namespace partition
