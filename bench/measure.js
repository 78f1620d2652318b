import { spawnSync } from 'node:child_process';

// With it set, Node spends longer on certificates than on starting, which would flatter a ratio.
const { NODE_EXTRA_CA_CERTS: _certificates, GITHUB_ACTIONS: _github, ...env } = process.env;

/** Seconds that a command took. One that fails has no time worth reporting. */
export function run([file, ...args], cwd) {
  const startedAt = performance.now();
  const { status, stdout, stderr, error } = spawnSync(file, args, { cwd, env, maxBuffer: 2 ** 28 });
  if (status !== 0) {
    throw new Error(
      `${file} ${args.join(' ')} failed: ${error?.message ?? ''}\n${String(stdout).slice(-2000)}${String(stderr)}`,
    );
  }
  return (performance.now() - startedAt) / 1000;
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Takes each measure in turn, round after round, so that a slow spell hits them all alike. */
export function medians(rounds, measures) {
  const times = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(measures)) times[name].push(measure());
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}
