#include "spectral/method_choice.h"

#include <cmath>
#include <string>

#include "spectral/solvers.h"

namespace spectral {
namespace {

// A method, and the work (for Lanczos) or fill (for shift-invert) at which it gives up.
struct Attempt {
  Method method;
  double limit = 0;
};

double productWork(const Problem& problem) { return problem.graph.entryCount() + 4.0 * problem.size(); }

// The most that a method may spend when it is asked for by name, or is the last hope.
Attempt utmost(const Problem& problem, Method method) {
  if (method == Method::ShiftInvert) return {method, std::min(5e8, std::max(2e7, 10 * productWork(problem)))};
  return {method, std::max(1.5e10, 3000 * productWork(problem) * panelsFor(problem.count))};
}

// The distance from the first vertex to the last, which is the farthest.
int depthOf(const GraphView& graph) {
  int depth = 0;
  for (Vertex v = graph.vertexCount - 1; v > 0; depth++) {
    const Vertex* neighbors = graph.neighbors + graph.offsets[v];
    v = std::min(v - 1, *std::min_element(neighbors, neighbors + graph.neighborCount(v)));
  }
  return depth;
}

// Short paths, many cycles and no hubs suggest that no cut is small. Then the low eigenvalues are large,
// which is all that Lanczos needs, and coarse graphs have nothing to add.
bool looksLikeExpander(const Problem& problem) {
  const GraphView& graph = problem.graph;
  const double meanNeighbors = static_cast<double>(graph.entryCount()) / graph.vertexCount;
  if (meanNeighbors < 2.9 ||
      depthOf(graph) > 2 + 1.5 * std::log(graph.vertexCount) / std::log(meanNeighbors - 1))
    return false;
  double lowestDiagonal = HUGE_VAL;
  for (Vertex v = 0; v < graph.vertexCount; v++)
    lowestDiagonal = std::min(lowestDiagonal, graph.degree(v) / graph.vertexWeight(v));
  return problem.bound <= 8 * lowestDiagonal;
}

std::vector<Attempt> automaticPlan(const Problem& problem) {
  const Vertex size = problem.size();
  std::vector<Attempt> plan;
  if (problem.hasWideRange) {
    // Only elimination keeps tiny eigenvalues accurate in proportion to themselves.
    if (size <= 20'000) plan.push_back({Method::ShiftInvert, std::max(2e6, 5 * productWork(problem))});
  } else if (size <= 32 || (size <= 6 * problem.count && size <= largestDenseSize)) {
    plan.push_back({Method::Dense});
  } else if (looksLikeExpander(problem)) {
    plan.push_back({Method::Lanczos, 3000 * productWork(problem) * panelsFor(problem.count)});
  } else if (problem.count >= 5 && size <= std::min(1500 * problem.count, 100'000)) {
    // A factorisation pays once enough pairs share it.
    plan.push_back({Method::ShiftInvert, std::max(3.0, problem.count / 5.0) * productWork(problem)});
  }
  plan.push_back({Method::Multilevel});
  plan.push_back(utmost(problem, Method::ShiftInvert));
  return plan;
}

Solution solveBy(Problem& problem, const Attempt& attempt) {
  switch (attempt.method) {
    case Method::Dense:
      return solveDense(problem);
    case Method::Lanczos:
      return solveLanczos(problem, attempt.limit);
    case Method::ShiftInvert:
      return solveShiftInvert(problem, attempt.limit);
    default:
      return solveMultilevel(problem);
  }
}

}  // namespace

Solution solve(Problem& problem, Method& method) {
  const bool isAutomatic = method == Method::Auto;
  std::string failure;
  for (const Attempt& attempt : isAutomatic ? automaticPlan(problem) : std::vector{utmost(problem, method)}) {
    try {
      Solution solution = solveBy(problem, attempt);
      for (const Pair& pair : solution.pairs) {
        if (!(pair.residual <= problem.acceptableResidual(pair.value))) throw Unsolved("did not converge");
      }
      method = attempt.method;
      return solution;
    } catch (const Unsolved& unsolved) {
      failure = unsolved.what();
    }
  }
  if (isAutomatic) throw std::runtime_error("The eigenpairs did not converge; try a larger tolerance");
  throw std::runtime_error(std::string("Method \"") + methodNames[static_cast<int>(method)] + "\" " +
                           failure + "; use method \"auto\"");
}

}  // namespace spectral
