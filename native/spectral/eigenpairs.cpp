#include "spectral/eigenpairs.h"

#include <Eigen/Eigenvalues>
#include <random>

namespace spectral {

// Thick-restart Lanczos on M^-1/2 L M^-1/2, with the null vector as the basis's first column.
Eigenpairs nontrivialEigenpairs(const GraphView& graph, const EigenRequest& request, const StopFlag& stop) {
  using Eigen::MatrixXd, Eigen::VectorXd;
  const Vertex n = graph.vertexCount;
  VectorXd root(n), image(n);
  for (Vertex v = 0; v < n; v++) {
    root[v] = std::sqrt(request.mass == Mass::Degrees         ? graph.degree(v)
                        : request.mass == Mass::VertexWeights ? graph.vertexWeight(v)
                                                              : 1.0);
  }
  const int size = std::min(n - 1, 2 * request.count + 30), keep = request.count + 10;
  MatrixXd basis(n, size + 2), projected = MatrixXd::Zero(size, size);
  std::mt19937 random(request.seed);
  const auto append = [&](int column) {
    const double before = image.norm();
    for (int pass = 0; pass < 2; pass++) {
      for (int j = 0; j < column; j++) image -= basis.col(j).dot(image) * basis.col(j);
    }
    basis.col(column) = image.normalized();
    return image.norm() > 1e-13 * before;
  };
  const auto appendRandom = [&](int column) {
    for (Vertex v = 0; v < n; v++) image[v] = random() / 4294967296.0 - 0.5;
    append(column);
  };
  basis.col(0) = root.normalized();
  appendRandom(1);
  for (int restart = 0, first = 0; restart < 100000; restart++, first = keep) {
    stop.throwIfRaised();
    double last = 0;
    for (int j = first; j < size; j++) {
      const VectorXd x = basis.col(j + 1).cwiseQuotient(root);
      for (Vertex v = 0; v < n; v++) {
        double sum = 0;
        for (int32_t e = graph.offsets[v]; e < graph.offsets[v + 1]; e++) {
          sum += graph.weight(e) * (x[v] - x[graph.neighbors[e]]);
        }
        image[v] = sum / root[v];
      }
      for (int i = 0; i <= j; i++) projected(j, i) = basis.col(i + 1).dot(image);
      const bool continues = append(j + 2);
      last = continues ? image.norm() : 0;
      if (!continues) appendRandom(j + 2);
    }
    const Eigen::SelfAdjointEigenSolver<MatrixXd> ritz(projected);
    const MatrixXd vectors = basis.middleCols(1, size) * ritz.eigenvectors().leftCols(std::min(keep, size));
    Eigenpairs pairs;
    pairs.method = Method::Lanczos;
    for (int k = 0; k < request.count; k++) {
      const double value = ritz.eigenvalues()[k],
                   residual = std::abs(last * ritz.eigenvectors()(size - 1, k));
      if (residual > std::max(request.tolerance * value, 1e-15 * ritz.eigenvalues()[size - 1])) break;
      const VectorXd x = vectors.col(k).cwiseQuotient(root) * (vectors(0, k) < 0 ? -1 : 1);
      pairs.values.push_back(value);
      pairs.residuals.push_back(residual);
      pairs.vectors.emplace_back(x.data(), x.data() + n);
    }
    if (static_cast<int>(pairs.values.size()) == request.count) return pairs;
    if (size <= keep) break;
    basis.middleCols(1, keep) = vectors;
    basis.col(keep + 1) = basis.col(size + 1);
    projected = ritz.eigenvalues().asDiagonal();
  }
  throw std::runtime_error("Lanczos did not converge");
}

}  // namespace spectral
