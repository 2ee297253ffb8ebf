import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Copies Eigen's headers and licence into native/vendor/eigen, unless they are there. */
export async function vendorEigen(root) {
  const destination = join(root, "native/vendor/eigen");
  if (existsSync(join(destination, "Eigen/Core"))) return;
  const scratch = mkdtempSync(join(tmpdir(), "eigen-"));
  try {
    for (const folder of ["lists/partial", "cache"]) mkdirSync(join(scratch, folder), { recursive: true });
    const apt = ["-qq", "-o", `Dir::State::Lists=${scratch}/lists`, "-o", `Dir::Cache=${scratch}/cache`];
    execFileSync("apt-get", [...apt, "update"], { cwd: scratch });
    execFileSync("apt-get", [...apt, "download", "libeigen3-dev"], { cwd: scratch });
    const archive = readdirSync(scratch).find((name) => name.endsWith(".deb"));
    execFileSync("dpkg-deb", ["-x", archive, "."], { cwd: scratch });
    cpSync(join(scratch, "usr/include/eigen3/Eigen"), join(destination, "Eigen"), { recursive: true });
    cpSync(join(scratch, "usr/share/doc/libeigen3-dev/copyright"), join(destination, "LICENSE"));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
