import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export const returning = (value, head = '') =>
  `${head}\nint test_main(void) { return ${value}; }\n`;

export const hosted = (body, head = '') => `// kit: hosted
${head}
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(int argc, char **argv) { ${body} }
`;

export const X64 = ['--tuple', 'x64'];

/** Maps each case's id, without its `cases/` prefix, to `status: message`. */
export const verdicts = (results) =>
  Object.fromEntries(
    results.map((one) => [
      one.case.replace(/^cases\//, ''),
      [one.status, one.message].filter(Boolean).join(': '),
    ]),
  );

export const byName = (results, name) => results.find((one) => one.case === `cases/${name}`);

/** Lists the ids of the processes whose command line contains `text`. */
export const processesNaming = (text) =>
  readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(text);
    } catch {
      return false;
    }
  });

export async function until(condition, what) {
  for (let tries = 0; tries < 2400; tries++) {
    if (condition()) return;
    await sleep(50);
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Asserts that kit-rt exited 2, with a message that matches `pattern` and no stack trace. */
export function refused(t, run, pattern) {
  t.is(run.exitCode, 2, run.all);
  t.regex(run.stderr, pattern);
  t.notRegex(run.all, /^\s+at |internal error/m);
}

export const EXECUTABLE = { mode: 0o755 };

export const SEEDED = { seed: 42, numRuns: 300 };
