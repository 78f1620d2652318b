import { hosted } from './cases.js';

const HEADERS = ['spawn.h', 'sys/resource.h', 'sys/wait.h']
  .map((name) => `#include <${name}>`)
  .join('\n');
const program = (body, head = '') => hosted(body, `${HEADERS}\n${head}`);

const limiting = (resource) =>
  program(`struct rlimit limit = {1 << 26, 1 << 26}; setrlimit(${resource}, &limit);
  void *volatile room = malloc(1 << 28); return room != NULL;`);
const handling = (body) =>
  program(
    'signal(SIGUSR1, handle); raise(SIGUSR1); return 1;',
    `#include <stdio.h>\nstatic void handle(int number) { ${body} }`,
  );

/** Reads the standard error of a child, prints it, and ends with `ending`. */
export const readingChild = (child, ending) =>
  program(`int ends[2]; char text[200] = {0}; pipe(ends);
  if (!fork()) { dup2(ends[1], 2); fputs("boom\\n", stderr); ${child}; }
  wait(NULL); read(ends[0], text, 199); fprintf(stderr, "got %s", text); ${ending};`);

/** For each hint that blames qemu-user: a program that gets it, and one that fails without it. */
export const EMULATOR_LIMITS = {
  'misaligned handler': {
    advice: /qemu before 9\.1 misaligns/,
    // The bad string makes it crash in printf under a mended qemu too.
    hit: handling('printf("%f %s\\n", 1.5 * number, (char *)8);'),
    miss: handling('*(volatile int *)0 = number;'),
  },
  'spawns a missing file': {
    advice: /qemu-user it returns 0 for a missing file/,
    hit: program('pid_t pid; return posix_spawn(&pid, "/nowhere", 0, 0, argv, 0) == 0;'),
    miss: program('execv("/nowhere", argv); return 1;'),
  },
  'memory limit': {
    advice: /RLIMIT_AS.*qemu-user/,
    hit: limiting('RLIMIT_AS'),
    miss: limiting('RLIMIT_FSIZE'),
  },
  'death notice of a child': {
    advice: /qemu adds a line there, "qemu: uncaught target signal/,
    hit: readingChild('abort()', 'return 1'),
    miss: readingChild('_exit(1)', 'return 1'),
  },
};
