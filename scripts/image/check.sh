#!/bin/bash
# Builds the image with buildah, which needs no Docker engine, and checks the claims in
# docs/docker.md. Run it as root on Debian 12, after `npm start`. It needs buildah, debootstrap and
# git.
#
#   scripts/image/check.sh [ROOT]
#
# The base image is a minimal Debian 12 plus the host's Node. ROOT is an existing debootstrap tree
# to reuse for it. The `source` stage is not built: `npm pack` runs outside the image.
set -euo pipefail

repo=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work"
export BUILDAH_ISOLATION=chroot
buildah=(buildah --root "$work/storage" --runroot "$work/run" --storage-driver vfs)

step() { printf '\n== %s\n' "$1"; }
fail() { echo "FAILED: $1" >&2 && exit 1; }

step 'Make the base image'
debian=${1:-$work/debian}
[ $# -gt 0 ] || debootstrap --variant=minbase bookworm "$debian"
base=$("${buildah[@]}" from scratch)
"${buildah[@]}" add --quiet "$base" "$debian" /
"${buildah[@]}" add --quiet "$base" "$(node -p process.execPath)" /usr/local/bin/node
"${buildah[@]}" config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin "$base"
"${buildah[@]}" commit --quiet --rm "$base" localhost/base

step 'Pack the last commit, and build the image'
git clone --quiet "$repo" "$work/clone"
(cd "$work/clone" && npm pack --silent)
"${buildah[@]}" bud --pull-never --tag localhost/kit-rt \
  --build-arg BASE=localhost/base --build-arg PACKAGE=tarball --build-arg TUPLES=rv64 \
  --build-arg PACKAGES=zlib1g-dev "$work/clone"
container=$("${buildah[@]}" from --pull-never localhost/kit-rt)
# `buildah run` ignores the image's entry point, so read it here and pass it explicitly.
read -ra entry < <("${buildah[@]}" inspect --format '{{range .OCIv1.Config.Entrypoint}}{{.}} {{end}}' "$container"; echo)

# in_image FOLDER OPTION ARGUMENT...: like `docker run --network none -v FOLDER:/project OPTION`.
in_image() {
  unshare --net "${buildah[@]}" run --volume "$1:/project" ${2:+"$2"} "$container" -- "${entry[@]}" "${@:3}"
}
folder_of() { install -d -o "$1" -g "$1" "$work/$2" && echo "$work/$2"; }

step 'The bundled suite passes on rv64, with no network, and the user owns the results'
project=$(folder_of 1000 project)
in_image "$project" '' test --tuple rv64 --quiet
[ "$(stat -c %u "$project/results/junit.xml")" = 1000 ] || fail 'user 1000 does not own the results'

step "Each program has the same hash as on this machine"
(cd "$work" && node clone/dist/bin/kit-rt.js test --bundled --tuple rv64 --quiet --no-cache --out host)
hashes() { node -p 'require(process.argv[1]).results.map((r) => `${r.case} ${r.binaryHash}`).join("\n")' "$1/results.json"; }
diff <(hashes "$work/host") <(hashes "$project/results") || fail 'the hashes differ'
hashes "$work/host" | grep -cE ' [0-9a-f]{64}$' || fail 'there are no hashes'

step 'Another user is told of --user, and with it owns the results'
other=$(folder_of 4321 other)
one=(test --tuple rv64 --filter backtrace_capture --quiet)
if said=$(in_image "$other" '' "${one[@]}" 2>&1); then fail 'it passed without writing results'; fi
grep -e '--user 4321:4321' <<<"$said" || fail "no word of --user in: $said"
in_image "$other" --user=4321:4321 "${one[@]}"
[ "$(stat -c %u "$other/results/junit.xml")" = 4321 ] || fail 'user 4321 does not own the results'

step 'The packages that it holds serve any user'
printf '#include <zlib.h>\nint main(void) { return !zlibVersion(); }\n' >"$other/z.c"
in_image "$other" --user=4321:4321 test z.c --tuple rv64 --hosted --ldflags=-lz --packages zlib1g-dev

step 'As PID 1, it reaps orphans and stops cleanly on SIGTERM'
# buildah's chroot has no process namespace, so this enters the container's files directly.
files=$("${buildah[@]}" mount "$container")
chmod 755 "$files"
cat >"$files/project/hang.c" <<'C'
// kit: hosted
// kit: timeout 5m
#include <stdio.h>
#include <sys/wait.h>
#include <signal.h>
#include <unistd.h>
int main(void) {
  int ends[2];
  pid_t orphan = 0;
  if (pipe(ends) != 0) return 1;
  if (fork() == 0) {
    orphan = fork();
    if (orphan > 0) write(ends[1], &orphan, sizeof orphan);
    _exit(0);
  }
  read(ends[0], &orphan, sizeof orphan);
  wait(NULL);
  while (kill(orphan, 0) == 0) usleep(10000); /* A zombie still answers. */
  fclose(fopen("/project/reaped", "w"));
  for (;;) pause();
}
C
# shellcheck disable=SC2016
unshare --net --pid --fork --kill-child --mount-proc="$files/proc" sh -c \
  'mount --rbind /dev "$0/dev" && exec chroot --userspec=1000:1000 "$0" "$@"' "$files" \
  env -i -C /project PATH=/usr/local/bin:/usr/bin XDG_CACHE_HOME=/cache "${entry[@]}" test hang.c --tuple rv64 &
outer=$!
for _ in $(seq 600); do [ -e "$files/project/reaped" ] || sleep 0.1; done
kill -TERM "$(pgrep -P "$outer")"
status=0
wait "$outer" || status=$?
[ -e "$files/project/reaped" ] || fail 'the orphan was not reaped'
[ "$status" = 143 ] || fail "SIGTERM gave status $status"
grep -q '"cancelled"' "$files/project/results/results.json" || fail 'SIGTERM left no report'

step 'The image passed'
