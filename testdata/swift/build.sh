#!/bin/bash
# Rebuilds the objects here from ../src/swift, with the swift-frontend of Swift 6.0.3 (swiftlang in Debian 13).
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd)
modules=$(mktemp -d)
trap 'rm -rf "$modules"' EXIT
cd "$out/../src/swift"

# compile MODULE [flags]
compile() {
  "${SWIFT_FRONTEND:-swift-frontend}" -target arm64-apple-ios16.0 -O -parse-as-library -module-name "$1" "$1.swift" \
    -I . -I "$modules" -Xcc -I../../toolchain/include -module-cache-path "$modules" -emit-module-path "$modules/$1.swiftmodule" \
    -disable-implicit-concurrency-module-import -disable-implicit-string-processing-module-import \
    -disable-objc-attr-requires-foundation-module -disable-legacy-type-info -runtime-compatibility-version none "${@:2}"
}

compile Swift -parse-stdlib -emit-module
compile SDK -c -o "$out/SDK.o"
compile Ads -c -o "$out/Ads.o"
