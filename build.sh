#!/usr/bin/env bash
# Builds, serves, tests and ships catscan. Needs Go and Node.js, and installs
# the rest. Written for bash 3.2, which macOS ships.
set -euo pipefail

usage() {
  cat <<'USAGE'
./build.sh                 write dist/: the site, catscan.html, embed.js and the command line
./build.sh serve           build the page and serve it on loopback
./build.sh lint            run the linters and the type checker
./build.sh test            run the linters and every test
./build.sh bench [FILE...] time catscan beside its peers (-help lists the options)
./build.sh observe HARNESS record Apple's runtime again (see testdata/observed/README.md)
./build.sh release         write dist/release/: archives, catscan.html, notices and checksums
USAGE
}

caller=$PWD
cd "$(dirname "$0")"
export CATSCAN_CACHE=${CATSCAN_CACHE:-$HOME/.cache/catscan}

golangci_lint=github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
gotestsum=gotest.tools/gotestsum@v1.13.0

fail() {
  echo "build.sh: $*" >&2
  exit 2
}

# Runs a pinned Go program. Installing it apart keeps it out of our go.mod.
go_tool() {
  local name=${1##*/}
  local folder=$CATSCAN_CACHE/${name/@/-}
  if [[ ! -x $folder/${name%@*} ]]; then
    echo "Installing $name" >&2
    GOOS='' GOARCH='' CGO_ENABLED=0 GOBIN=$folder go install "$1"
  fi
  "$folder/${name%@*}" "${@:2}"
}

install_packages() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund
}

first_program() {
  local name
  for name in "$@"; do
    if command -v "$name"; then return; fi
  done
  return 1
}

find_chromium() {
  first_program chromium chromium-browser google-chrome \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

find_firefox() {
  first_program firefox firefox-esr /Applications/Firefox.app/Contents/MacOS/firefox
}

# install_system DEBIAN_PACKAGE [HOMEBREW_CASK]
install_system() {
  echo "Installing $1" >&2
  if command -v apt-get >/dev/null; then
    local as_root=env
    [[ $EUID == 0 ]] || as_root=sudo
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1" >/dev/null
  elif command -v brew >/dev/null; then
    brew install --cask "$2"
  else
    fail "install $1, or name the browsers in CATSCAN_CHROMIUM and CATSCAN_FIREFOX"
  fi
}

need_chromium() {
  [[ -n ${CATSCAN_CHROMIUM:-} ]] || find_chromium >/dev/null || install_system chromium google-chrome
  export CATSCAN_CHROMIUM=${CATSCAN_CHROMIUM:-$(find_chromium)}
}

need_firefox() {
  [[ -n ${CATSCAN_FIREFOX:-} ]] || find_firefox >/dev/null || install_system firefox-esr firefox
  export CATSCAN_FIREFOX=${CATSCAN_FIREFOX:-$(find_firefox)}
}

# WebKitGTK stands in for Safari. Where apt cannot install it, its tests are skipped.
need_webkit() {
  if command -v apt-get >/dev/null; then
    [[ -n ${CATSCAN_WEBKIT:-} ]] || command -v WebKitWebDriver >/dev/null || install_system webkit2gtk-driver
    command -v xvfb-run >/dev/null || install_system xvfb
    command -v xauth >/dev/null || install_system xauth
  fi
  export CATSCAN_WEBKIT=${CATSCAN_WEBKIT:-$(command -v WebKitWebDriver)}
}

# The layout tests measure Chinese text, which needs real glyphs. macOS has them.
need_chinese_font() {
  [[ $OSTYPE != linux* || -n $(fc-list :lang=zh) ]] || install_system fonts-noto-cjk
}

version() {
  echo "${CATSCAN_VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo dev)}"
}

build_command_line() {
  CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$(version)" -o "$1" ./cmd/catscan
}

build() {
  install_packages
  npm run --silent build
  build_command_line dist/catscan
}

lint() {
  install_packages
  go_tool $golangci_lint run
  GOOS=js GOARCH=wasm go_tool $golangci_lint run ./wasm/... ./tools/bench/bare
  npm run --silent lint
  npm run --silent typecheck
}

run_tests() {
  # Without the linkers, the tests that link programs are skipped, which CI does not allow.
  testdata/toolchain/setup.sh || [[ ${CI:-} != true ]]
  need_chromium
  need_firefox
  need_webkit
  need_chinese_font
  build
  lint
  local status=0
  logs=$(mktemp -d)
  trap 'rm -rf "$logs"' EXIT
  go_tool $gotestsum --format-hide-empty-pkg ./... | tee "$logs/go" || status=1
  npm test | tee "$logs/browser" || status=1
  echo
  grep '^DONE ' "$logs/go"
  grep -E '^[^a-zA-Z]*(.\[[0-9;]*m *)*[0-9]+ (passed|failed|flaky|skipped|did not run)' "$logs/browser"
  return $status
}

bench() {
  testdata/toolchain/setup.sh
  [[ -x /usr/bin/unzip ]] || install_system unzip
  [[ -x /usr/bin/time ]] || install_system time
  need_chromium
  build
  go build -o .tools/ ./tools/bench ./tools/bench/gomacho
  local root=$PWD
  cd "$caller"
  "$root/.tools/bench" -root "$root" "$@"
}

observe() {
  local harness=${1:-}
  [[ $harness == /* ]] || harness=$caller/$harness
  [[ -f $harness && -x $harness ]] || fail "observe needs the path of a harness: see testdata/observed/README.md"
  testdata/toolchain/setup.sh
  go run ./tools/observe "$harness" "${@:2}"
}

release() {
  local name target
  name=catscan-$(version)
  build
  rm -rf dist/release
  mkdir dist/release
  tools/notices.sh >dist/release/NOTICES.md
  cp dist/catscan.html dist/release/
  for target in darwin-arm64 darwin-amd64 linux-arm64 linux-amd64; do
    local folder=$name-${target/darwin/macos}
    folder=${folder/%amd64/x86_64}
    GOOS=${target%-*} GOARCH=${target#*-} build_command_line "dist/release/$folder/catscan"
    pack "$folder" README.md docs
  done
  pack "$name-site" dist/*.html dist/*.js
  (cd dist/release && $(first_program sha256sum || echo shasum -a 256) -- * | tee ../SHA256SUMS)
  mv dist/SHA256SUMS dist/release/
}

# pack FOLDER FILE... adds the files and the notices to dist/release/FOLDER, and turns it into an archive.
pack() {
  mkdir -p "dist/release/$1"
  cp -R "${@:2}" dist/release/NOTICES.md "dist/release/$1/"
  COPYFILE_DISABLE=1 tar -C dist/release -czf "dist/release/$1.tar.gz" "$1"
  rm -r "dist/release/$1"
}

case ${1:-} in
-h | --help | help) usage && exit ;;
esac
command -v go >/dev/null || fail "needs Go: https://go.dev/dl/"
command -v npm >/dev/null || fail "needs Node.js: https://nodejs.org/"

case ${1:-build} in
build) build ;;
serve) install_packages && npm run --silent serve ;;
lint) lint ;;
test) run_tests ;;
bench) bench "${@:2}" ;;
observe) observe "${@:2}" ;;
release) release ;;
*) usage >&2 && exit 2 ;;
esac
