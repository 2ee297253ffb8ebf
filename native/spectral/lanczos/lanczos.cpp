// Plain and shift-invert Lanczos. A Krylov space from four random vectors holds at most four copies of an
// eigenvalue, so the search goes in rounds: each ends at the first value that shows four times, and the
// next starts afresh, orthogonal to all that was found.

#include <cfloat>
#include <utility>

#include "spectral/elimination.h"
#include "spectral/lanczos/krylov_space.h"
#include "spectral/solvers.h"

namespace spectral {
namespace {

int panelLimitFor(int count) { return std::max(10, panelsFor(3 * count + 12)); }

class LanczosSearch {
 public:
  LanczosSearch(Problem& problem, Transform& transform, double workLimit)
      : problem_(problem), transform_(transform), workLeft_(workLimit), nullPanel_(transform.nullPanel()) {}

  Solution run() {
    while (foundCount() < problem_.count) runRound();
    for (Panel<double>& panel : found_.panels) transform_.unscale(panel.data(), panel.data());
    return std::move(found_);
  }

 private:
  int foundCount() const { return static_cast<int>(found_.pairs.size()); }

  Basis foundBasis() {
    Basis basis{nullPanel_.data()};
    for (Panel<double>& panel : found_.panels) basis.push_back(panel.data());
    return basis;
  }

  void runRound() {
    const int wanted = problem_.count - foundCount(), panelLimit = panelLimitFor(wanted);
    const int keptWidth = panelWidth * panelsFor(wanted + (panelLimit * panelWidth - wanted) / 4);
    KrylovSpace space(problem_, transform_, foundBasis(), problem_.size() - 1 - foundCount(), panelLimit);
    for (double workSinceCheck = 0;;) {
      workSinceCheck += space.extend();
      const double checkWork = 2 * std::pow(space.dimension(), 3);
      if (!space.isFull() && (workSinceCheck < 2 * checkWork || !space.hasResiduals())) continue;
      const int examined = space.isFull() ? wanted : std::min(wanted, space.dimension() / 2);
      const RitzPairs ritz = space.largestPairs(space.isFull() && !space.isComplete() ? keptWidth : examined);
      const int trusted = trustedCount(ritz.values, examined, space.isComplete());
      const bool endsRound = trusted < examined || trusted == wanted;
      if (space.isComplete() || (endsRound && haveConverged(ritz, trusted, trusted < wanted))) {
        return accept(space.takeVectors(ritz, trusted), ritz.values.head(trusted));
      }
      workLeft_ -= std::exchange(workSinceCheck, 0) + checkWork;
      if (workLeft_ < 0) throw Unsolved("did not converge");
      if (space.isFull()) space.restart(ritz);
    }
  }

  // How many leading values can be taken as they are. Beyond a value that shows four times, more copies
  // of it may hide; values far below the first are lost in its rounding errors.
  int trustedCount(const Vector& values, int examined, bool hasAllCopies) const {
    const double smallest = values[0] * std::min(1e-2, 1e3 * DBL_EPSILON / problem_.tolerance);
    for (int k = 1; k < examined; k++) {
      if (values[k] < smallest) return k;
      if (k < panelWidth || hasAllCopies) continue;
      const double first = values[k - panelWidth];
      const double sameWithin =
          std::max(10 * transform_.allowedResidual(first), 1e3 * DBL_EPSILON * values[0]);
      if (first - values[k - 1] <= sameWithin) return k;
    }
    return examined;
  }

  // Later rounds inherit the errors of this one, so it leaves them room.
  bool haveConverged(const RitzPairs& ritz, int count, bool hasLaterRounds) const {
    const double margin = hasLaterRounds ? 0.02 : 0.7;
    const double rounding = 10 * DBL_EPSILON * ritz.values[0];
    for (int k = 0; k < count; k++) {
      if (!(ritz.residuals[k] <= margin * transform_.allowedResidual(ritz.values[k]) + rounding))
        return false;
    }
    return true;
  }

  // One more application damps the rough part of the error, which dominates the residual under L.
  void accept(std::vector<Panel<double>> vectors, const Vector& values) {
    for (int first = 0; first < values.size(); first += panelWidth) {
      const int columnCount = std::min<int>(panelWidth, values.size() - first);
      Panel<double> panel(problem_.panelSize()), scratch = std::move(vectors[first / panelWidth]);
      transform_.apply(scratch.data(), panel.data());
      const Basis basis = foundBasis();
      orthonormalize(problem_, basis, static_cast<int>(basis.size()), panel.data(), columnCount);
      PerColumn guesses{};
      for (int c = 0; c < columnCount; c++) guesses[c] = transform_.laplacianValue(values[first + c]);
      transform_.unscale(panel.data(), scratch.data());
      const Measures measures = problem_.measure(scratch.data(), guesses);
      found_.add(std::move(panel), measures, columnCount);
    }
  }

  Problem& problem_;
  Transform& transform_;
  double workLeft_;
  Panel<double> nullPanel_;
  Solution found_;
};

// An interval above the whole spectrum makes the filter of degree 1 a mere shift and scale.
ChebyshevFilter noFilter(const Problem& problem) {
  return {problem, 1.5 * problem.bound, 2.5 * problem.bound, 1};
}

// A filter that damps all above the wanted eigenvalues, placed by a short Lanczos run, whose k-th value is
// never below the k-th eigenvalue. Its degree spares most orthogonalisations but adds few products.
ChebyshevFilter fittedFilter(Problem& problem) {
  const int panelLimit = panelLimitFor(problem.count);
  ChebyshevFilter plain = noFilter(problem);
  if (problem.size() <= 4 * panelWidth * panelLimit) return plain;
  Panel<double> nullPanel = plain.nullPanel();
  KrylovSpace space(problem, plain, {nullPanel.data()}, problem.size() - 1, panelLimit);
  while (!space.isFull()) space.extend();
  const RitzPairs ritz = space.largestPairs(space.dimension());
  const int last = space.dimension() - 1;
  const double high =
      plain.laplacianValue(ritz.values[last] - ritz.residuals.tail(panelWidth).maxCoeff()) * 1.01;
  const double low = plain.laplacianValue(ritz.values[problem.count + panelWidth - 1]) * 1.02 + 1e-4 * high;
  if (low > high / 2) return plain;
  const auto growthAt = [&](double value) { return std::acosh((high + low - 2 * value) / (high - low)); };
  const double degree = std::min(4 / growthAt(plain.laplacianValue(ritz.values[0])), 12 / growthAt(0));
  return {problem, low, high, static_cast<int>(degree) | 1};
}

}  // namespace

Solution solveLanczos(Problem& problem, double workLimit) {
  ChebyshevFilter filter = fittedFilter(problem);
  return LanczosSearch(problem, filter, workLimit).run();
}

Solution solveShiftInvert(Problem& problem, double fillLimit) {
  Elimination elimination(problem.graph, problem.shift);
  elimination.removeThinParts(problem.stop);
  if (!elimination.removeRest(fillLimit, problem.stop))
    throw Unsolved("would fill in too much on this graph");
  Inverse inverse(problem, elimination.steps);
  const double stepWork = inverse.work() + 2.0 * problem.size() * panelLimitFor(problem.count);
  return LanczosSearch(problem, inverse, std::max(1e10, 300.0 * problem.count * stepWork)).run();
}

}  // namespace spectral
