#pragma once

#include "text.h"

/* Each text that these give is `passing`. NULL means that the call failed. */
char *link_target(const char *link);
char *real_path(const char *path);
struct buffer read_file(const char *path);

bool exists(const char *path);
bool is_inside(const char *folder, const char *path);
bool is_inside_any(struct texts folders, const char *path);

/* Splits a path at its last name. Returns false for the root, which has none. */
bool split_path(const char *path, const char **folder, const char **name);

/* Opens an empty file to which several processes may add. */
int create_log(const char *path);
bool write_all(int descriptor, const void *bytes, size_t size);
void close_and_forget(int *descriptor);

/* Makes the folder and those above it. */
bool make_folder(const char *path);
/* Removes what it can, even from folders that a test has made unreadable or unwritable. */
void remove_tree(const char *path);
