#!/bin/bash
# Rebuilds every committed binary, byte for byte, from its source. Run toolchain/setup.sh first.
set -euo pipefail
testdata=$(cd "$(dirname "$0")" && pwd)
examples=$testdata/../core/ui/examples
. "$testdata/toolchain/toolchain.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# compile SOURCES OUT: moves to a new folder that holds each source's object, and empties OUT.
compile() {
  cd "$(mktemp -d -p "$work")"
  cp "$1"/* .
  for source in *.m; do occ "${source%.m}.o" "$source" -g; done
  if (($# > 1)); then rm -rf "$2" && mkdir -p "$2"; fi
}

# keep NAME OUT: copies a binary, and records what otool and nm say of it.
keep() {
  cp "$1" "$2/"
  "${APPLE}otool" -ov "$1" >"$2/$1.otool.txt"
  "${LLVM}llvm-nm" -n "$1" >"$2/$1.nm.txt"
}

example() {
  target arm64 ios 12.0
  compile "$examples/src/whoami"
  archive libAds.a V2.o
  mkdir -p "$examples/bin"
  olink ld64 "$examples/bin/Whoami" main.o TestObject.o V1.o -ObjC libAds.a "${UNMERGED[@]}"
  olink ld64 "$examples/bin/Swapped" main.o TestObject.o -ObjC libAds.a V1.o "${UNMERGED[@]}"
}

crowded() {
  target arm64 ios 12.0
  compile "$examples/src/crowded"
  olink ld64 "$examples/bin/Crowded" -S Crowded.o "${UNMERGED[@]}"
}

lessons() {
  local bin=$examples/bin
  target arm64 ios 12.0
  compile "$examples/src/animal"
  olink ld64 "$bin/Animal" main.o Animal.o Eat.o Play.o Strings.o "${UNMERGED[@]}"
  olink ld64 "$bin/Merged" main.o Animal.o Eat.o Play.o Strings.o
  # Of all that the rewriter prints, keep the category_t and the function that fills in its cls.
  occ rewritten.cpp Eat.m -rewrite-objc
  sed -n '/^static struct _category_t _OBJC/,/^}$/p' rewritten.cpp >"$examples/src/animal/Eat.cpp"
  compile "$examples/src/goods"
  olink ld64 "$bin/Goods" main.o Goods.o Test.o "${UNMERGED[@]}"
  compile "$examples/src/loads"
  olink ld64 "$bin/Loads" main.o Play.o Eat.o Dog.o Animal.o "${UNMERGED[@]}"
  compile "$examples/src/hooks"
  olink ld64 "$bin/Hooked" main.o Animal.o Eat.o Play.o "${UNMERGED[@]}"
  cp Eat.o EatAgain.o
  olink ld64 "$bin/Cancelled" main.o Animal.o Eat.o EatAgain.o "${UNMERGED[@]}"
}

# zoo: a stripped app with three frameworks, beside the static library that it was built from.
zoo() {
  local out=$examples/bin/Zoo name needs=()
  target arm64 ios 16.0
  compile "$examples/src/animal" "$out"
  for name in Animal Eat Play; do
    mkdir -p "$out/Zoo.app/Frameworks/$name.framework"
    olink ld64 $name -dylib -install_name "@rpath/$name.framework/$name" -S $name.o "${needs[@]}"
    cp $name "$out/Zoo.app/Frameworks/$name.framework/"
    needs=(Animal)
  done
  archive libAds.a Common.o
  olink ld64 Zoo main.o -ObjC libAds.a Eat Play Animal -rpath @executable_path/Frameworks
  "${LLVM}llvm-strip" -o "$out/Zoo.app/Zoo" Zoo
  cp libAds.a "$out/"
}

# whoami ARCH MINOS: the example's sources, linked four ways.
whoami() {
  local out=$testdata/whoami/$1
  target "$1" ios "$2"
  compile "$examples/src/whoami" "$out"
  archive libAds.a V2.o
  olink ld64 merged main.o TestObject.o V1.o -ObjC libAds.a
  olink ld64 unmerged main.o TestObject.o V1.o -ObjC libAds.a "${UNMERGED[@]}"
  olink ld64 swapped main.o TestObject.o -ObjC libAds.a V1.o "${UNMERGED[@]}"
  for binary in merged unmerged swapped; do keep $binary "$out"; done
  "${LLVM}llvm-strip" -o "$out/stripped" merged
}

shop() {
  local out=$testdata/shop name
  target arm64 ios 16.0
  compile "$testdata/src/shop" "$out"
  archive libAds.a AdsCart.o AdsColor.o
  for name in Layout Chain Debug; do
    mkdir -p "Shop.app/Frameworks/$name.framework"
    olink ld64 $name -dylib -install_name "@rpath/$name.framework/$name" $name.o
    "${LLVM}llvm-strip" -x -o "Shop.app/Frameworks/$name.framework/$name" $name
  done
  olink ld64 Shop main.o Cart.o Theme.o -ObjC libAds.a Layout Chain -rpath @executable_path/Frameworks -map Shop.map
  dsym Shop Shop.app.dSYM
  "${LLVM}llvm-strip" -o Shop.app/Shop Shop
  cp Shop.map "$out/Shop-LinkMap.txt"
  cp -r Shop.app Shop.app.dSYM libAds.a "$out/"
}

# seed ARCH PLATFORM MINOS [ld64 flags]: a dylib for the fuzzers, with as little padding as ld64 allows.
seed() {
  target "$1" "$2" "$3"
  compile "$examples/src/whoami"
  olink ld64 "$testdata/seeds/$1-$3" -dylib -install_name @rpath/seed -segalign 0x100 -no_encryption TestObject.o V1.o V2.o "${@:4}"
}

# code_seed ARCH PLATFORM MINOS: an object and a dylib with blocks, stubs and swizzles, for the code reader.
code_seed() {
  target "$@"
  occ "$testdata/seeds/code-$1.o" "$testdata/src/swizzles.m" -Os -fobjc-arc -ffile-prefix-map="$testdata"=/testdata
  olink ld64 "$testdata/seeds/code-$1" -dylib -install_name @rpath/seed -segalign 0x100 -no_encryption -undefined dynamic_lookup "$testdata/seeds/code-$1.o"
}

# constants_seed ARCH PLATFORM MINOS LINKER [flags]: a dylib with tables and outlined code.
constants_seed() {
  target "$1" "$2" "$3"
  occ constants.o "$testdata/src/constants.m" -Oz -faddrsig -ffile-prefix-map="$testdata"=/testdata
  olink "$4" "$testdata/seeds/constants-$1-$3" -dylib -install_name @rpath/seed -no_encryption -x -undefined dynamic_lookup constants.o "${@:5}"
}

seeds() {
  rm -rf "$testdata/seeds" && mkdir "$testdata/seeds"
  code_seed arm64 ios 12.0
  code_seed x86_64 macos 13.0
  code_seed armv7 ios 9.0
  code_seed i386 ios-simulator 9.0
  seed arm64 ios 12.0 "${UNMERGED[@]}"
  seed arm64 ios 16.0
  seed arm64e ios 12.0
  seed arm64e ios 16.0 "${UNMERGED[@]}"
  seed arm64_32 watchos 9.0
  seed x86_64 macos 10.5 "${UNMERGED[@]}"
  olink ld64 "$testdata/seeds/x86_64.o" -r -S TestObject.o V1.o
  seed armv7 ios 9.0 "${UNMERGED[@]}"
  olink ld64 "$testdata/seeds/armv7.o" -r -S TestObject.o V1.o
  target arm64 ios 16.0
  occ "$testdata/seeds/swift.o" -I "$testdata/src" "$testdata/src/seed.s"
  constants_seed arm64 ios 16.0 ld64 -segalign 0x1000 -fixup_chains
  constants_seed arm64 ios 12.0 lld --icf=safe_thunks
  constants_seed x86_64 macos 10.14 ld64 -segalign 0x100
}

example
lessons
zoo
crowded
whoami arm64 16.0
whoami armv7 9.0
shop
seeds
