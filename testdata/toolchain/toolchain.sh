# shellcheck shell=bash
# Source this file to build real Objective-C Mach-O files on Linux, with no Apple SDK.
# setup.sh installs the programs. Given relative paths, the output names nothing of this machine.
KIT=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
APPLE_PREFIX=${CATSCAN_CACHE:-$HOME/.cache/catscan}/apple
APPLE=$APPLE_PREFIX/bin/arm64-apple-darwin20.0.0- # ${APPLE}ld, otool, libtool, lipo
LLVM=/usr/lib/llvm-22/bin/                        # ${LLVM}llvm-nm, llvm-strip, llvm-ar, dsymutil
export ZERO_AR_DATE=1                             # no timestamps in archives or debug maps

has_llvm() { command -v clang-19 >/dev/null && command -v zip >/dev/null && [[ -x ${LLVM}ld64.lld && -x ${LLVM}llvm-nm ]]; }
has_ld64() { [[ -x ${APPLE}ld && -x ${APPLE}otool ]]; }

# target ARCH PLATFORM MINOS. MINOS sets the default fixup and method-list format.
target() {
  ARCH=$1 PLATFORM=$2 MINOS=$3 TRIPLE=$1-apple-${2%-simulator}$3 ABI=()
  if [[ $2 == *-simulator ]]; then TRIPLE+=-simulator; fi
  if [[ $1-$2 == i386-*-simulator ]]; then ABI=(-objc_abi_version 2); fi
}

# occ OUT.o SOURCE [clang flags]
occ() {
  clang-19 -target "$TRIPLE" -nostdinc -I "$KIT/include" -w -c -o "$1" \
    -ffile-prefix-map="$KIT"=/toolchain -ffile-prefix-map="$PWD"=/src "${@:2}"
}

# olink ld64|lld OUT [inputs and flags]. An executable unless -dylib, -bundle or -r.
olink() {
  local ld=${APPLE}ld system=(-oso_prefix "$PWD/" "$KIT"/stubs/{Foundation,UIKit,libSystem,libobjc}.tbd)
  if [[ $1 == lld ]]; then ld=${LLVM}ld64.lld; fi
  if [[ " $* " == *" -r "* ]]; then system=(); fi
  "$ld" -arch "$ARCH" -platform_version "$PLATFORM" "$MINOS" "$MINOS" "${ABI[@]}" -w -o "$2" "${@:3}" "${system[@]}"
}

# archive OUT.a OBJECT...
archive() { "${APPLE}libtool" -static -D -no_warning_for_no_symbols -o "$@"; }

# dsym BINARY OUT.dSYM. Run it where BINARY was linked, before stripping.
dsym() {
  "${LLVM}dsymutil" --oso-prepend-path . "$1" -o "$2"
  rm -rf "$2/Contents/Resources/Relocations"
}

# ld64 leaves every category alone only with both flags.
UNMERGED=(-no_objc_category_merging -no_objc_relative_method_lists)
