// Checks that share no code with the solvers.
import assert from "node:assert/strict";

const dot = (a, b) => a.reduce((sum, entry, i) => sum + entry * b[i], 0);

function forEachEdge({ vertexCount, offsets, neighbors, weights }, visit) {
  for (let v = 0; v < vertexCount; v++) {
    for (let e = offsets[v]; e < offsets[v + 1]; e++) visit(v, neighbors[e], weights?.[e] ?? 1);
  }
}

/** Calls add(row, column, value) with terms that sum to the Laplacian. */
function forEachTerm(graph, kind, add) {
  const degrees = new Float64Array(graph.vertexCount);
  forEachEdge(graph, (v, _, weight) => {
    degrees[v] += weight;
  });
  const roots = degrees.map((degree) => (kind === "normalized" ? Math.sqrt(degree) : 1));
  forEachEdge(graph, (v, u, weight) => {
    add(v, v, weight / roots[v] / roots[v]);
    add(v, u, -weight / roots[v] / roots[u]);
  });
}

export function denseLaplacian(graph, kind) {
  const rows = Array.from({ length: graph.vertexCount }, () => new Float64Array(graph.vertexCount));
  forEachTerm(graph, kind, (row, column, value) => {
    rows[row][column] += value;
  });
  return rows;
}

function normBound(graph, kind) {
  const diagonal = new Float64Array(graph.vertexCount);
  forEachTerm(graph, kind, (row, column, value) => {
    if (row === column) diagonal[row] += value;
  });
  return 2 * diagonal.reduce((a, b) => Math.max(a, b));
}

/** Householder reflections, in place. */
function tridiagonalize(rows) {
  for (let k = rows.length - 1; k > 1; k--) {
    const u = rows[k].slice(0, k);
    const norm = Math.sqrt(dot(u, u)) * (u[k - 1] < 0 ? -1 : 1);
    if (Math.abs(norm) < 1e-100) continue;
    u[k - 1] += norm;
    const half = dot(u, u) / 2;
    const p = u.map(() => 0);
    for (let i = 0; i < k; i++) for (let j = 0; j < k; j++) p[i] += (rows[i][j] * u[j]) / half;
    const along = dot(u, p) / (2 * half);
    const q = p.map((entry, i) => entry - along * u[i]);
    for (let i = 0; i < k; i++) for (let j = 0; j < k; j++) rows[i][j] -= u[i] * q[j] + q[i] * u[j];
    rows[k][k - 1] = -norm;
  }
}

/** The lowest eigenvalues, by bisection on Sturm counts. */
export function denseValues(graph, kind, count) {
  const scale = normBound(graph, kind) || 1;
  const rows = denseLaplacian(graph, kind).map((row) => row.map((entry) => entry / scale));
  tridiagonalize(rows);
  const countBelow = (shift) => {
    let [pivot, negatives] = [1, 0];
    for (const [i, row] of rows.entries()) {
      pivot = row[i] - shift - (i > 0 ? row[i - 1] ** 2 / pivot : 0) || 1e-300;
      if (pivot < 0) negatives++;
    }
    return negatives;
  };
  return Array.from({ length: count }, (_, index) => {
    let middle = 0;
    for (let step = 1; step > 1e-18; step /= 2) middle += countBelow(middle) > index ? -step : step;
    return middle * scale;
  });
}

/** Throws unless the result has the expected values, true residuals within tolerance, and orthonormal vectors. */
export function assertEigenpairs(
  graph,
  { kind, tolerance = 1e-6 },
  { values, vectors, residuals },
  expected,
) {
  const scale = normBound(graph, kind) || 1;
  const rounding = 200 * Number.EPSILON * scale;
  assert.equal(values.length, expected.length);
  for (const [k, x] of vectors.entries()) {
    const allowed = tolerance * values[k] + rounding;
    assert(Math.abs(values[k] - expected[k]) <= allowed, `value ${k} is ${values[k]}, not ${expected[k]}`);
    const r = x.map((entry) => (-values[k] / scale) * entry);
    forEachTerm(graph, kind, (row, column, value) => {
      r[row] += (value / scale) * x[column];
    });
    const residual = Math.sqrt(dot(r, r)) * scale;
    assert(residual <= allowed, `residual ${k} is ${residual}, over ${allowed}`);
    assert(Math.abs(residual - residuals[k]) <= 0.01 * residual + rounding, `residual ${k} is misreported`);
    for (let j = 0; j <= k; j++) {
      const error = Math.abs(dot(x, vectors[j]) - (j === k ? 1 : 0));
      assert(error < 1e-9, `vectors ${j} and ${k} are ${error} from orthonormal`);
    }
  }
}
