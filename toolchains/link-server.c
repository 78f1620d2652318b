/* Preloaded into a linker, this stops it just before main, with its libraries loaded. Each byte on
 * standard input then forks a copy, which goes on to read its response file and link. The file has
 * no headers, since the machine may have none for its own processor. */

int close(int), dup2(int, int), fork(void), open(const char *, int, ...);
int unsetenv(const char *), waitpid(int, int *, int);
long read(int, void *, unsigned long), write(int, const void *, unsigned long);
_Noreturn void _exit(int);

__attribute__((constructor)) static void serve(void) {
  unsetenv("LD_PRELOAD");
  /* On one pipe, a linker's messages always arrive before the answer. */
  dup2(1, 2);
  /* The first answer says that the server is ready, and each later one that a link succeeded. */
  for (char request; write(1, "", 1) == 1 && read(0, &request, 1) == 1;) {
    int status, linker = fork();
    if (linker == 0) {
      close(0);
      open("/dev/null", 0);
      return;
    }
    if (linker < 0 || waitpid(linker, &status, 0) != linker || status != 0) break;
  }
  _exit(1);
}
