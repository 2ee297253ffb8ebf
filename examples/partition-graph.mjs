// Divides a ring of four cliques into four parts, and finds its Fiedler pair.
import { fiedler, graphFromEdges, partition } from "spectral-hdqn/graph";

const CLIQUES = 4;
const SIZE = 6;
const vertexCount = CLIQUES * SIZE;
const sources = [];
const targets = [];
for (let vertex = 0; vertex < vertexCount; vertex++) {
  // The last vertex of a clique links to the first of the next.
  const cliqueEnd = vertex - (vertex % SIZE) + SIZE;
  for (let other = vertex + 1; other < Math.max(cliqueEnd, vertex + 2); other++) {
    sources.push(vertex);
    targets.push(other % vertexCount);
  }
}
const graph = graphFromEdges({ vertexCount, sources, targets });

const { labels, edgeCut } = await partition(graph, { parts: CLIQUES });
console.log(`Labels ${labels.join("")} cut ${edgeCut} edges`);
console.log(`Algebraic connectivity: ${(await fiedler(graph)).value.toFixed(4)}`);
