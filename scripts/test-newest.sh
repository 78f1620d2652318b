#!/usr/bin/env bash
# Runs tests of projects under the newest CMake, Meson and Ninja that conda-forge has. Exits 127
# if micromamba, which installs them, is missing.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v micromamba >/dev/null; then
  echo 'micromamba is not installed.' >&2
  exit 127
fi
tools=$PWD/node_modules/.cache/newest-tools
rm -rf "$tools"
micromamba create --yes --quiet --prefix "$tools/all" --channel conda-forge cmake meson ninja

# Only these go on the path, since the packages bring their own Python and other commands along.
mkdir "$tools/bin"
for name in cmake ctest meson ninja; do ln -s "$tools/all/bin/$name" "$tools/bin"; done
PATH=$tools/bin:$PATH
echo "$(cmake --version | head -n 1), Meson $(meson --version), Ninja $(ninja --version)"
# The other tests of projects are about kit-rt's own tracing and scheduling, whatever the tools.
npm test -- test/projects/{ctest,meson,{configuring,edits,machine,secrets,starting,trees,versions}.slow}.test.js
