#!/bin/bash
# Installs the programs that build and inspect real Objective-C Mach-O files on Debian:
# clang and LLVM from Debian, Apple's ld64 and cctools from conda-forge.
set -euo pipefail
. "$(dirname "$0")/toolchain.sh"

fail() {
  echo "setup.sh: $*" >&2
  echo "Without the toolchain, the tests that link programs are skipped; the others still run." >&2
  exit 1
}

if ! has_llvm; then
  command -v apt-get >/dev/null || fail "clang-19, lld-22, llvm-22 and zip come from Debian, and this machine has no apt-get."
  [[ $EUID == 0 ]] || fail "run this first: sudo apt-get install clang-19 lld-22 llvm-22 zip"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq clang-19 lld-22 llvm-22 zip >/dev/null ||
    fail "apt-get could not install clang-19, lld-22, llvm-22 and zip."
fi
if ! has_ld64; then
  command -v micromamba >/dev/null || fail "Apple's ld64 comes from conda-forge. Install micromamba, then run this again."
  micromamba create -y -q -p "$APPLE_PREFIX" -c conda-forge ld64_osx-arm64=956.6 cctools_impl_osx-arm64 ||
    fail "micromamba could not install ld64 and cctools from conda-forge."
fi
