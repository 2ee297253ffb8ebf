// Copies the built addon, stripped, to where node-gyp-build looks for this platform's prebuild.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";

const { platform, arch } = process;
const libcTag = process.report.getReport().header.glibcVersionRuntime ? ".glibc" : ".musl";
const prebuild = `prebuilds/${platform}-${arch}/spectral_hdqn.napi${platform === "linux" ? libcTag : ""}.node`;

cpSync("build/Release/spectral_hdqn.node", prebuild);
// MSVC keeps symbols out of the library.
if (platform !== "win32") execFileSync("strip", ["-x", prebuild]);
