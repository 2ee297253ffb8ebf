#pragma once

#include <vector>

#include "spectral/graph.h"
#include "spectral/stop_flag.h"

namespace spectral {

enum class Method { Auto, Dense, Lanczos, ShiftInvert, Multilevel };

// The diagonal matrix M in L x = v M x.
enum class Mass { Identity, Degrees, VertexWeights };

struct EigenRequest {
  int count = 1;
  Mass mass = Mass::Identity;
  Method method = Method::Auto;
  double tolerance = 1e-6;  // on the residual, relative to the eigenvalue
  uint32_t seed = 0;
  int threads = 1;
};

// Smallest first. The vectors are M-orthonormal, and each has a fixed sign.
struct Eigenpairs {
  std::vector<double> values;
  std::vector<Buffer<double>> vectors;
  std::vector<double> residuals;
  Method method = Method::Dense;
};

// The smallest pairs of L x = v M x on a connected graph, without the constant vector.
// Throws std::runtime_error if they do not converge.
Eigenpairs nontrivialEigenpairs(const GraphView& graph, const EigenRequest& request, const StopFlag& stop);

}  // namespace spectral
