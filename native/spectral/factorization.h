#pragma once

#include "spectral/sparse_rows.h"
#include "spectral/stop_flag.h"

namespace spectral {

// Appends the steps that eliminate every vertex (see elimination.h), unless they would hold more than
// `fillLimit` entries. A pivot of 0, which the last vertex has without a shift, gets the inverse 0.
bool appendFactorization(const GraphView& graph, double shift, double fillLimit, const StopFlag& stop,
                         SparseRows& steps);

}  // namespace spectral
