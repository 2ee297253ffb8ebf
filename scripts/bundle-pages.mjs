// Bundles each page's script with the plotting library, so that writing a page only joins a few strings.
import { readFile } from "node:fs/promises";
import { build } from "esbuild";

const notices = await Promise.all(
  ["@observablehq/plot", "d3"].map(
    async (name) => `${name}\n${await readFile(`node_modules/${name}/LICENSE`, "utf8")}`,
  ),
);

await build({
  entryPoints: ["src/**/*.page.ts", "src/report/page.css"],
  entryNames: "[dir]/[name].bundle",
  outbase: "src",
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  banner: { js: `/*\n${notices.join("\n")}*/` },
});
