#pragma once

#include <atomic>
#include <vector>

#include "partition/types.h"

namespace partition {

// A vertex's part. Threads that refine other pairs of parts may read it while it changes, and either
// value tells them the same thing: that the vertex is not theirs.
class Label {
 public:
  Label() = default;
  Label(const Label& other) : part_(static_cast<Part>(other)) {}
  Label& operator=(const Label& other) { return *this = static_cast<Part>(other); }
  Label& operator=(Part part) {
    part_.store(part, std::memory_order_relaxed);
    return *this;
  }
  operator Part() const { return part_.load(std::memory_order_relaxed); }

 private:
  std::atomic<Part> part_;
};

struct PartLoad {
  Vertex count = 0;
  double weight = 0;
  double limit = 0;   // the most weight that a balanced part may hold
  double volume = 0;  // the sum of its degrees; kept only for the normalized cut
  double cut = 0;     // the weight of the edges that leave it, as of the last refinement

  double excess() const { return weight - limit; }
};

// One graph of a hierarchy, as refinement sees it.
struct Level {
  GraphView graph;
  const double* volumes;  // each vertex's degree in the input graph; null unless the cut is normalized

  double volume(Vertex v) const { return volumes ? volumes[v] : 0; }
};

// The vertices of one level, divided into parts.
struct Assignment {
  // Takes each vertex's part. Every vertex starts as a boundary candidate.
  Assignment(const Level& level, Buffer<Label> labels, Part partCount);

  // Carries the parts to the next finer level, whose vertex v lies in clusterOf[v].
  void project(const Buffer<Vertex>& clusterOf);

  Part partCount() const { return static_cast<Part>(loads.size()); }
  size_t boundarySize() const;

  Buffer<Label> partOf;
  std::vector<PartLoad> loads;
  // For each part, its vertices with a neighbour elsewhere, and perhaps repeats and other vertices too.
  std::vector<Buffer<Vertex>> boundaries;
};

}  // namespace partition
