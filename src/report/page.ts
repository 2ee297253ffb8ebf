import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { replaceFile } from "../base/replace-file.js";

export interface Page {
  /** The bundle that the build makes of a `NAME.page.ts`: `NAME.page.bundle.js`. */
  readonly script: URL;
  /** What the script gets from `pageData`. It must survive JSON. */
  readonly data: unknown;
}

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** Writes one HTML file that needs no network. The data travels as base64, so none of it can become markup. */
export async function writePage(path: string, { script, data }: Page): Promise<void> {
  const [code, style] = await Promise.all([
    readFile(script, "utf8"),
    readFile(new URL("page.bundle.css", import.meta.url), "utf8"),
  ]);
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>spectral-hdqn</title>
<style>${style}</style>
<noscript>This page draws its figures with JavaScript.</noscript>
<script id="data" type="application/gzip">${gzipSync(JSON.stringify(data)).toString("base64")}</script>
<script type="module">${code}</script>
</html>
`;
  await mkdir(dirname(path), { recursive: true });
  await replaceFile(path, html);
}
