#!/bin/sh
# Runs actionlint on our workflow and on those that `kit-rt init` writes. If actionlint is not on the
# path, micromamba installs it from conda-forge. Exits 127 if neither is installed.
set -eu

repo=$(cd "$(dirname "$0")/.." && pwd)
tools=$repo/node_modules/.cache/actionlint
PATH=$PATH:$tools/bin
if ! command -v actionlint >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo 'Neither actionlint nor micromamba is installed.' >&2
    exit 127
  fi
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge actionlint
fi

# Copy the files into a layout where actionlint finds the action, so that it can check each
# workflow's inputs against it.
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
mkdir -p "$project/.git" "$project/node_modules/kit-rt"
cp -R "$repo/.github" "$repo/action.yml" "$project"
cp "$repo/action.yml" "$project/node_modules/kit-rt"
cp "$repo/runner/cli/init-files/workflow.yml" "$project/.github/workflows/init.yml"
[ -f "$repo/dist/bin/kit-rt.js" ] || node "$repo/scripts/build.js"
mkdir -p "$project/user/.git"
cd "$project/user"
echo '[submodule "lib"]' > .gitmodules
node "$repo/dist/bin/kit-rt.js" init --action owner/kit-rt@v1 > /dev/null
cp .github/workflows/kit-rt.yml "$project/.github/workflows/remote.yml"
sed 's|owner/kit-rt@v1|./|' .github/workflows/kit-rt.yml > "$project/.github/workflows/inputs.yml"
cd "$project"
actionlint
echo 'actionlint found nothing.'
