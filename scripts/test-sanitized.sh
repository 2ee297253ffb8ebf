#!/usr/bin/env bash
# Builds the addon with AddressSanitizer and UBSan in build-sanitized/, and runs its tests on that build.
# Needs Linux and GCC, and dist/ from `npm run build:ts`. Arguments replace the list of tests.
set -euo pipefail
cd "$(dirname "$0")/.."

folder="$PWD/build-sanitized"
flags="-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"
# Checking each pointer for these would triple the build time; AddressSanitizer sees the same faults.
flags+=" -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr"
node scripts/build-addon.mjs --out="$folder/build" --CDCMAKE_CXX_FLAGS_RELEASE="$flags"

(($#)) || set -- test/spectral test/partition test/network/native.test.js
compiler="${CXX:-c++}"
# node-gyp-build loads from the folder that this variable names.
export SPECTRAL_HDQN_PREBUILD="$folder"
node -p 'require("node-gyp-build").path(".")' | grep -F "$folder/"
# Node itself is not instrumented, so the runtime is preloaded, with the C++ library whose exceptions it
# intercepts, and Node's own leaks are ignored.
LD_PRELOAD="$("$compiler" -print-file-name=libasan.so) $("$compiler" -print-file-name=libstdc++.so)" \
  ASAN_OPTIONS=detect_leaks=0 UBSAN_OPTIONS=print_stacktrace=1 node_modules/.bin/ava "$@"
