#pragma once

#include "partition/sweep.h"
#include "spectral/eigenpairs.h"

namespace partition {

// Cuts the Fiedler vector of D - A at its median, by vertex weight.
Buffer<Label> bisectAtMedian(const Piece& piece, spectral::EigenRequest request, const StopFlag& stop);

// Cuts the Fiedler vector of L x = v D x where that adds least to the whole graph's normalized cut.
// A piece of several components is divided between them.
Buffer<Label> bisectAtBottleneck(const Piece& piece, spectral::EigenRequest request, const StopFlag& stop);

}  // namespace partition
