#!/usr/bin/env bash
# Prints the notices and licences of everything that ships inside the command line and the page.
set -euo pipefail
cd "$(dirname "$0")/.."

# licences TITLE FOLDER
licences() {
  local file found=
  printf '\n## %s\n' "$1"
  for file in "$2"/L[Ii][Cc][Ee][Nn][CScs][Ee]* "$2"/NOTICE*; do
    [[ -f $file ]] || continue
    printf '\n```text\n%s\n```\n' "$(cat "$file")"
    found=yes
  done
  [[ $found ]] || { echo "notices.sh: $1 has no licence file" >&2 && exit 1; }
}

modules() {
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' "$1"
}

cat NOTICES.md
# Homebrew keeps Go's licence one folder above GOROOT.
go_root=$(go env GOROOT)
[[ -f $go_root/LICENSE ]] || go_root=$go_root/..
licences "Go $(go env GOVERSION)" "$go_root"
{ modules ./cmd/catscan && GOOS=js GOARCH=wasm modules ./wasm; } | sort -u | while read -r name folder; do
  [[ -z $name ]] || licences "$name" "$folder"
done
for name in lit lit-element lit-html @lit/reactive-element @lit/task @lit-labs/virtualizer; do
  licences "$name@$(node -p "require('./node_modules/$name/package.json').version")" "node_modules/$name"
done
