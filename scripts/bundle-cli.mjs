// Node takes about a millisecond to load each module, which is most of a small command's time. So the
// command's entry point is replaced by one file, which also holds the code of the quick graph commands.
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { build } from "esbuild";

const QUICK_COMMANDS = ["partition.ts", "eigen.ts"];

const notices = await Promise.all(
  ["commander/LICENSE", "valibot/LICENSE.md"].map(
    async (file) => `${file}\n${await readFile(`node_modules/${file}`, "utf8")}`,
  ),
);

const leaveTheRestOut = {
  name: "leave the rest out",
  setup(bundler) {
    // There must be one UserError class, shared with the modules that load later.
    bundler.onResolve({ filter: /^[./]+(base\/)?errors\.js$/ }, () => ({
      path: "../base/errors.js",
      external: true,
    }));
    bundler.onResolve({ filter: /./ }, ({ kind, path, importer }) =>
      kind === "dynamic-import" && !QUICK_COMMANDS.includes(basename(importer))
        ? { path, external: true }
        : undefined,
    );
  },
};

await build({
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/cli/main.js",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  plugins: [leaveTheRestOut],
  // Commander is CommonJS.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module";\nconst require = makeRequire(import.meta.url);',
  },
  footer: { js: `/*\n${notices.join("\n")}*/` },
});
