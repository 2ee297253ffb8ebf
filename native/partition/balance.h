#pragma once

#include "partition/types.h"

namespace partition {

// What the caller's graph and imbalance ask of each final part.
struct Balance {
  Balance(const GraphView& graph, Part partCount, double imbalance);

  double grain;      // the mean weight of a vertex
  double partLimit;  // the weight that a part should not pass
  // Uneven vertex weights may put the limit out of reach. This much more can always be met, since the
  // lightest part then has room for any vertex.
  double tolerance = 0;
};

}  // namespace partition
