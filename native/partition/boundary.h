#pragma once

#include <vector>

#include "partition/pair_refiner.h"

namespace partition {

// The seeds of one part, grouped by the part that they are drawn to.
struct Frontier {
  struct Group {
    Part target;
    SeedRange seeds;
    double tie;  // the weight of their edges into the target
  };

  // Null if no seed is drawn to `target`.
  const Group* find(Part target) const;

  Buffer<Seed> seeds;
  std::vector<Group> groups;  // by rising target
};

// Reads a part's boundary. Each thread has its own.
class BoundaryScanner {
 public:
  // Rids the part's boundary list of repeats and inner vertices, and brings its cut up to date.
  void scan(const GraphView& graph, Part part, Assignment& assignment, VertexScratch& scratch,
            Frontier& frontier);

 private:
  struct Neighbor {
    double tieOfVertex = 0;
    double tieOfSeeds = 0;
    int32_t seedCount = 0;
  };

  bool addSeed(const GraphView& graph, Vertex v, const Label* partOf, double& cut);
  void groupSeeds(Frontier& frontier);

  std::vector<Neighbor> neighbors_;  // by part, and all zero between scans
  Buffer<int32_t> crossing_;
  Buffer<Part> targets_;
  Buffer<Seed> seeds_;
};

}  // namespace partition
