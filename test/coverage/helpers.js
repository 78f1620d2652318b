import { answersFor } from '../../runner/model/coverage.ts';

export const coverageIn = (p, out = 'results') =>
  JSON.parse(p.read(`${out}/coverage/coverage.json`));

/** Gives the count of each line of an lcov file, by `FILE:LINE`. */
export function lcovCounts(text) {
  const counts = {};
  let file;
  for (const line of text.split('\n')) {
    if (line.startsWith('SF:')) file = line.slice(3);
    const [, number, count] = /^DA:(\d+),(\d+)/.exec(line) ?? [];
    if (number) counts[`${file}:${number}`] = Number(count);
  }
  return counts;
}

/** Asserts that each line of these files that ends in a comment such as `// nowhere` has that answer. */
export function checkAnswers(t, p, names, out) {
  const { files } = coverageIn(p, out);
  for (const name of names) {
    const file = files.find(({ path }) => path === name);
    const answers = file ? answersFor(file) : new Map();
    const marked = p
      .read(name)
      .split('\n')
      .map((text, at) => [
        `${name}:${at + 1}`,
        /\/\/ (\w+)\s*$/.exec(text)?.[1],
        answers.get(at + 1),
      ])
      .filter(([, wanted]) => wanted);
    t.true(marked.length > 0, name);
    t.deepEqual(
      marked.map(([place, , got]) => `${place} ${got}`),
      marked.map(([place, wanted]) => `${place} ${wanted}`),
    );
  }
}

/** Both sides of its `#if` have one name and one structure, which is all that a profile knows them by. */
export const PORTABLE = `static int helper(int x) {
  if (x > 100)
    return 1; // nowhere
  return 2; // everywhere
}
#if __SIZEOF_POINTER__ == 8
int width(int x) {
  if (x)
    return 64; // everywhere
  return 0; // nowhere
}
#else
int width(int x) {
  if (!x)
    return 0; // nowhere
  return 32; // everywhere
}
#endif
int order(void) {
  volatile int one = helper(1) - 1;
#ifdef _WIN32
  one = 2; // uncompiled
#endif
  if (*(char *)&one)
    return width(1); // somewhere
  return width(2) + 1; // somewhere
}
#ifdef __vax__
int vax(void) {
  return 7; // uncompiled
}
#endif
`;

export const USES_PORTABLE = `int order(void);
static int helper(int x) {
  if (x > 0)
    return 42; // everywhere
  return 2; // nowhere
}
int test_main(void) { return helper(order()); }
`;
