/** A program that does what its arguments say, in order: `say TEXT`, `exit N`, `crash` and so on. */
export const ACTOR = String.raw`
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static int is(const char *word, const char *name) { return strcmp(word, name) == 0; }
static void spin(void) { for (volatile int on = 1; on;) {} }
int main(int argc, char **argv) {
  setbuf(stdout, NULL);
  for (char **word = argv + 1; *word; word++) {
    char folder[4096];
    if (is(*word, "say")) puts(*++word);
    else if (is(*word, "warn")) fprintf(stderr, "%s\n", *++word);
    else if (is(*word, "name")) puts(argv[0]);
    else if (is(*word, "width")) printf("%d-bit\n", (int)sizeof(long) * 8);
    else if (is(*word, "env")) { const char *value = getenv(*++word); puts(value ? value : "unset"); }
    else if (is(*word, "cwd")) puts(getcwd(folder, sizeof folder));
    else if (is(*word, "write")) fclose(fopen(*++word, "w"));
    else if (is(*word, "need")) { if (access(*++word, F_OK)) return 8; }
    else if (is(*word, "hold")) {
      const char *file = *++word;
      if (!fopen(file, "wx")) return 9;
      usleep(100000);
      unlink(file);
    }
    else if (is(*word, "again")) { *word = "renamed"; execv("/proc/self/exe", word); return 7; }
    else if (is(*word, "start")) { execvp(word[1], word + 1); return 7; }
    else if (is(*word, "shell")) { if (system(*++word)) return 6; }
    else if (is(*word, "locale")) { if (!setlocale(LC_ALL, "")) return 4; }
    else if (is(*word, "crash")) *(volatile int *)0 = argc;
    else if (is(*word, "spin")) spin();
    else if (is(*word, "exit")) return atoi(*++word);
    else return 5;
  }
  return 0;
}
`;

export const cmakeLists = (body) =>
  `cmake_minimum_required(VERSION 3.22)\nproject(demo C)\nenable_testing()\n${body}`;

/** The files of a CMake project that builds `actor` and then does what `body` says. */
export const cmakeProject = (body, files = {}) => ({
  'actor.c': ACTOR,
  'CMakeLists.txt': cmakeLists(`add_executable(actor actor.c)\n${body}`),
  ...files,
});

export const mesonProject = (body, files = {}) => ({
  'actor.c': ACTOR,
  'meson.build': `project('demo', 'c', default_options: ['buildtype=release', 'b_ndebug=if-release'])
actor = executable('actor', 'actor.c')\n${body}`,
  ...files,
});

/** One CTest test of `actor`, with its properties. */
export const actorTest = (name, words, properties) =>
  `add_test(NAME ${name} COMMAND actor ${words})\n` +
  (properties ? `set_tests_properties(${name} PROPERTIES ${properties})\n` : '');

export const byId = (results, field = 'status') =>
  Object.fromEntries(results.map((result) => [result.case, result[field]]));
