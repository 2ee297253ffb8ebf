#include "partition/assignment.h"

namespace partition {

Assignment::Assignment(const Level& level, Buffer<Label> labels, Part partCount)
    : partOf(std::move(labels)), loads(partCount), boundaries(partCount) {
  for (auto& boundary : boundaries) boundary.reserve(level.graph.vertexCount / partCount * 2);
  for (Vertex v = 0; v < level.graph.vertexCount; v++) {
    PartLoad& load = loads[partOf[v]];
    load.count++;
    load.weight += level.graph.vertexWeight(v);
    load.volume += level.volume(v);
    boundaries[partOf[v]].push_back(v);
  }
}

void Assignment::project(const Buffer<Vertex>& clusterOf) {
  Buffer<uint8_t> onBoundary(partOf.size(), 0);
  for (Part part = 0; part < partCount(); part++) {
    for (const Vertex cluster : boundaries[part]) onBoundary[cluster] = 1;
    boundaries[part].clear();
    loads[part].count = 0;
  }
  Buffer<Label> finer(clusterOf.size());
  for (Vertex v = 0, end = static_cast<Vertex>(clusterOf.size()); v < end; v++) {
    const Part part = partOf[clusterOf[v]];
    finer[v] = part;
    loads[part].count++;
    if (onBoundary[clusterOf[v]]) boundaries[part].push_back(v);
  }
  partOf = std::move(finer);
}

size_t Assignment::boundarySize() const {
  size_t size = 0;
  for (const auto& boundary : boundaries) size += boundary.size();
  return size;
}

}  // namespace partition
