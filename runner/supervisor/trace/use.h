#pragma once

/* What a system call does with a path. */
enum use {
  USE_NONE,
  /* It learns only whether the file is there. A look also gives its size and its times. */
  USE_PROBE,
  USE_LOOK,
  USE_READ,
  USE_WRITE,
  /* It empties the file first, or makes it. */
  USE_OVERWRITE,
  USE_APPEND,
  /* This fails if the file is there, and the next two fail if it is not. */
  USE_CREATE,
  USE_REMOVE,
  USE_ALTER,
  /* It puts a file, or a whole folder, in that place. */
  USE_MOVE,
  /* The subject is no path, but names something whose state cannot be known, such as
   * the network. */
  USE_UNKNOWN,
};
