#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *link_target(const char *link) {
  char target[PATH_MAX];
  ssize_t size = readlink(link, target, sizeof target);
  return size < 0 ? NULL : passing("%.*s", (int)size, target);
}

/* Unlike realpath, this follows the links in /proc to what they really stand for. */
char *real_path(const char *path) {
  int descriptor = open(path, O_PATH | O_CLOEXEC);
  if (descriptor < 0) return NULL;
  char *real = link_target(passing("/proc/self/fd/%d", descriptor));
  close(descriptor);
  return real;
}

struct buffer read_file(const char *path) {
  struct buffer content = {0};
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return content;
  char chunk[4096];
  append(&content, "", 0);
  for (ssize_t size; (size = read(descriptor, chunk, sizeof chunk)) > 0;)
    append(&content, chunk, (size_t)size);
  close(descriptor);
  passing_memory(content.bytes);
  return content;
}

bool exists(const char *path) {
  struct stat facts;
  return lstat(path, &facts) == 0;
}

bool is_inside(const char *folder, const char *path) {
  return starts_with(path, folder) && (path[strlen(folder)] == '/' || !path[strlen(folder)]);
}

bool is_inside_any(struct texts folders, const char *path) {
  FOR_EACH (folder, folders)
    if (is_inside(folder, path)) return true;
  return false;
}

bool split_path(const char *path, const char **folder, const char **name) {
  size_t end = strlen(path);
  while (end > 0 && path[end - 1] == '/') end--;
  const char *slash = memrchr(path, '/', end);
  if (!slash) return false;
  *folder = slash == path ? "/" : passing("%.*s", (int)(slash - path), path);
  *name = passing("%.*s", (int)(path + end - slash - 1), slash + 1);
  return true;
}

int create_log(const char *path) {
  return open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, DEFFILEMODE);
}

bool write_all(int descriptor, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) done += (size_t)written;
  }
  return true;
}

void close_and_forget(int *descriptor) {
  if (*descriptor >= 0) close(*descriptor);
  *descriptor = -1;
}

bool make_folder(const char *path) {
  if (mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST) return true;
  const char *folder, *name;
  return errno == ENOENT && split_path(path, &folder, &name) && make_folder(folder) &&
         mkdir(path, ACCESSPERMS) == 0;
}

/* This bounds the open descriptors and the stack. */
enum { DEEPEST_TREE = 900 };

static void remove_folder(int parent, const char *name, int depth) {
  if (unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT || depth > DEEPEST_TREE) return;
  struct stat facts;
  if (fstatat(parent, name, &facts, AT_SYMLINK_NOFOLLOW) != 0) return;
  if (!S_ISDIR(facts.st_mode)) {
    unlinkat(parent, name, 0);
    return;
  }
  if ((facts.st_mode & S_IRWXU) != S_IRWXU) fchmodat(parent, name, S_IRWXU, 0);
  int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
  if (!folder) return;
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (is_same(entry->d_name, ".") || is_same(entry->d_name, "..")) continue;
    if (entry->d_type == DT_DIR || unlinkat(descriptor, entry->d_name, 0) != 0)
      remove_folder(descriptor, entry->d_name, depth + 1);
  }
  closedir(folder);
  unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path) { remove_folder(AT_FDCWD, path, 0); }
