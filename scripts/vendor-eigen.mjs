import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const UPSTREAM = {
  url: "https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz",
  sha256: "8586084f71f9bde545ee7fa6d00288b264a2b7ac3607b974e54d13e7162c1c72",
  folder: "eigen-3.4.0",
};
const INSTALL_FOLDERS = ["/usr/include/eigen3", "/usr/local/include/eigen3", "/opt/homebrew/include/eigen3"];
/** Where upstream, Debian and Homebrew keep the licence, seen from the include folder. */
const LICENCE_PATHS = [
  "COPYING.MPL2",
  "../../share/doc/libeigen3-dev/copyright",
  "../../opt/eigen/COPYING.MPL2",
];
const DOWNLOAD_TIMEOUT_MS = 120_000;

/** Copies Eigen's headers and licence into native/vendor/eigen, unless they are there. */
export async function vendorEigen(root) {
  const destination = join(root, "native/vendor/eigen");
  if (isRecentEigen(destination)) return;
  const scratch = mkdtempSync(join(tmpdir(), "eigen-"));
  try {
    copyEigen(await findEigen(scratch), destination);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** This header first appeared in Eigen 3.4. */
function isRecentEigen(includeFolder) {
  return existsSync(join(includeFolder, "Eigen/src/Core/IndexedView.h"));
}

async function findEigen(scratch) {
  const chosen = process.env.EIGEN3_INCLUDE_DIR;
  if (chosen && !isRecentEigen(chosen)) {
    throw new Error(`EIGEN3_INCLUDE_DIR is ${chosen}, which has no Eigen folder of version 3.4 or later`);
  }
  const installed = chosen || INSTALL_FOLDERS.find(isRecentEigen);
  if (installed) return installed;
  const reasons = [];
  for (const download of [fromDebian, fromUpstream]) {
    try {
      return await download(scratch);
    } catch (error) {
      reasons.push(error.message.split("\n")[0]);
    }
  }
  const fix = "install Eigen 3.4, or set EIGEN3_INCLUDE_DIR to the folder that holds Eigen/";
  throw new Error(`Cannot get Eigen (${reasons.join("; ")}): ${fix}`);
}

/** Private list and cache folders need no root, and leave the system as it was. */
function fromDebian(scratch) {
  for (const folder of ["lists/partial", "cache"]) mkdirSync(join(scratch, folder), { recursive: true });
  const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, stdio: "pipe" });
  const apt = ["-qq", "-o", `Dir::State::Lists=${scratch}/lists`, "-o", `Dir::Cache=${scratch}/cache`];
  run("apt-get", ...apt, "update");
  run("apt-get", ...apt, "download", "libeigen3-dev");
  const archive = readdirSync(scratch).find((name) => name.endsWith(".deb"));
  run("dpkg-deb", "-x", archive, ".");
  const includeFolder = join(scratch, "usr/include/eigen3");
  if (!isRecentEigen(includeFolder)) throw new Error(`${archive} is too old`);
  return includeFolder;
}

async function fromUpstream(scratch) {
  const response = await fetch(UPSTREAM.url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${UPSTREAM.url} answered ${response.status}`);
  const archive = Buffer.from(await response.arrayBuffer());
  if (createHash("sha256").update(archive).digest("hex") !== UPSTREAM.sha256) {
    throw new Error(`${UPSTREAM.url} has the wrong checksum`);
  }
  writeFileSync(join(scratch, "eigen.tar.gz"), archive);
  execFileSync("cmake", ["-E", "tar", "xf", "eigen.tar.gz"], { cwd: scratch });
  return join(scratch, UPSTREAM.folder);
}

/** The copy takes its place whole, so an interrupted one is never mistaken for Eigen. */
function copyEigen(includeFolder, destination) {
  const partial = join(dirname(destination), "partial");
  for (const folder of [partial, destination]) rmSync(folder, { recursive: true, force: true });
  cpSync(join(includeFolder, "Eigen"), join(partial, "Eigen"), { recursive: true, dereference: true });
  // Some installations have no licence file. Each header still opens with its notice.
  const licence = LICENCE_PATHS.map((path) => join(includeFolder, path)).find((path) => existsSync(path));
  if (licence) cpSync(licence, join(partial, "LICENSE"), { dereference: true });
  renameSync(partial, destination);
}
