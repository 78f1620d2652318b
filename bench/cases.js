import { mkdirSync, writeFileSync } from 'node:fs';

/** Generates a case of about 60 lines. Its names and constants vary, so no two compile alike. */
function caseText(index) {
  const depth = 3 + (index % 7);
  const factor = 2 * index + 3;
  const length = 16 + (index % 13);
  const values = Array.from({ length }, (_, at) => (at * factor) % 251);
  return `/* Generated case ${index}: a recursion, a table and a struct copy. */
#include <kit/backtrace.h>

struct record_${index} {
  int values[${length}];
  long total;
};

__attribute__((noinline)) static int descend_${index}(int left, void **trace, int skip) {
  if (left == 0) return __kit_backtrace(trace, 32, skip);
  int stored = descend_${index}(left - 1, trace, skip);
  return stored + (trace == 0);
}

__attribute__((noinline)) static struct record_${index} fill_${index}(int factor) {
  struct record_${index} record = {{0}, 0};
  for (int at = 0; at < ${length}; at++) {
    record.values[at] = at * factor % 251;
    record.total += record.values[at];
  }
  return record;
}

static int largest_${index}(const int *values, int count) {
  int best = values[0];
  for (int at = 1; at < count; at++)
    if (values[at] > best) best = values[at];
  return best;
}

int test_main(void) {
  void *whole[32];
  void *shifted[32];

  /* Each level of the recursion leaves a frame. */
  int count = descend_${index}(${depth}, whole, 0);
  if (count < ${depth + 1}) return 1;

  /* No stored address is null. */
  for (int at = 0; at < count; at++)
    if (!whole[at]) return 2;

  /* Skipping moves the trace along. */
  if (descend_${index}(${depth}, shifted, 1) != count - 1) return 3;
  if (shifted[0] != whole[1]) return 4;

  /* A struct comes back whole. */
  struct record_${index} record = fill_${index}(${factor});
  if (record.total != ${values.reduce((sum, value) => sum + value)}) return 5;
  if (record.values[${length - 1}] != ${values.at(-1)}) return 6;

  /* A copy holds the same values. */
  struct record_${index} copy = record;
  if (largest_${index}(copy.values, ${length}) != ${Math.max(...values)}) return 7;

  return 42;
}
`;
}

/** Makes a hosted case of a freestanding one. It prints, as nearly every hosted test does. */
const hostedText = (index) => `// kit: hosted
#include <stdio.h>
${caseText(index)}
int main(void) {
  int status = test_main();
  printf("case ${index}: %d\\n", status);
  return status != 42;
}
`;

export function generateCases(folder, count, isHosted = false) {
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < count; index++) {
    writeFileSync(
      `${folder}/case_${String(index).padStart(5, '0')}.c`,
      (isHosted ? hostedText : caseText)(index),
    );
  }
}
