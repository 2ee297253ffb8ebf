#pragma once

#include "spectral/lanczos/basis.h"
#include "spectral/lanczos/transform.h"

namespace spectral {

// Falling Ritz values, with their vectors in the space's basis and their residual norms.
struct RitzPairs {
  Vector values, residuals;
  Matrix vectors;
};

// Block Lanczos with full reorthogonalisation and thick restarts, from a random panel.
class KrylovSpace {
 public:
  // The space is orthogonal to `excluded`, which leaves `freeDimension` directions.
  KrylovSpace(Problem& problem, Transform& transform, Basis excluded, Vertex freeDimension, int mostPanels);

  int dimension() const { return std::min(size_ * panelWidth, freeDimension_); }
  bool isFull() const { return size_ == capacity_; }
  // Whether it spans every free direction, so that its Ritz pairs are exact.
  bool isComplete() const { return dimension() == freeDimension_; }
  // Residuals come from the next panel, and are known only while all of its columns are free.
  bool hasResiduals() const { return dimension() + panelWidth <= freeDimension_; }

  // Adds one panel, and returns the work that it took.
  double extend();
  RitzPairs largestPairs(int count) const;
  // Shrinks the space to the given pairs, which fill whole panels.
  void restart(const RitzPairs& kept);
  // The vectors of the first `count` pairs. This uses the space up.
  std::vector<Panel<double>> takeVectors(const RitzPairs& pairs, int count);

 private:
  Basis firstPanels(int count);
  Projection orthonormalizePanel(int index, int nearCount);

  Problem& problem_;
  Transform& transform_;
  const Basis excluded_;
  const Vertex freeDimension_;
  int capacity_;
  int size_ = 0, coupledCount_ = 1;    // the image of the next panel lies along this many earlier ones
  std::vector<Panel<double>> panels_;  // those of the space, then the next
  Matrix projected_;
  Eigen::Matrix4d coupling_;  // from the last panel of the space to the next
};

}  // namespace spectral
