import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const rootUrl = new URL("../../", import.meta.url);

export const packageRoot: string = fileURLToPath(rootUrl);
export const packageVersion: string = JSON.parse(
  readFileSync(new URL("package.json", rootUrl), "utf8"),
).version;
