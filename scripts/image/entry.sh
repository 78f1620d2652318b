#!/bin/sh
# The image's entry point: kit-rt, after a word on the one thing that it cannot know to suggest.
if [ ! -w . ] && [ "$(stat -c %u .)" != "$(id -u)" ]; then
  echo "kit-rt: warning: user $(id -u) cannot write to $PWD." \
    "To write results there, give \"docker run\" the option --user $(stat -c %u:%g .)" >&2
fi
exec kit-rt "$@"
