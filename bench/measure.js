import { spawnSync } from 'node:child_process';

// With NODE_EXTRA_CA_CERTS set, Node spends longer loading certificates than starting, which would
// make kit-rt's start-up time look better relative to Node's.
const { NODE_EXTRA_CA_CERTS: _certificates, GITHUB_ACTIONS: _github, ...env } = process.env;

/** Runs a command and returns how many seconds it took. Throws on any other exit status. */
export function run([file, ...args], cwd, expectedStatus = 0) {
  const startedAt = performance.now();
  const { status, stdout, stderr, error } = spawnSync(file, args, { cwd, env, maxBuffer: 2 ** 28 });
  if (status !== expectedStatus) {
    throw new Error(
      `${file} ${args.join(' ')} failed: ${error?.message ?? ''}\n${String(stdout).slice(-2000)}${String(stderr)}`,
    );
  }
  return (performance.now() - startedAt) / 1000;
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/**
 * Returns each measure's times, one for each round. The measures take turns in every round, so that
 * a slow period on the machine affects them all alike. Every other round goes in reverse, so that
 * none always follows the same one.
 */
export function takeTurns(rounds, measures) {
  const times = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    const turns = Object.entries(measures);
    for (const [name, measure] of round % 2 ? turns.toReversed() : turns)
      times[name].push(measure());
  }
  return times;
}
