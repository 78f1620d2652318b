#!/bin/sh
# The image's entry point. It runs kit-rt, but first suggests `docker run --user` if the working
# directory is not writable, since kit-rt does not know that it is in a container.
if [ ! -w . ] && [ "$(stat -c %u .)" != "$(id -u)" ]; then
  echo "kit-rt: warning: user $(id -u) cannot write to $PWD." \
    "To write results there, give \"docker run\" the option --user $(stat -c %u:%g .)" >&2
fi
exec kit-rt "$@"
