import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { split } from 'shlex';
import { run } from './measure.js';

/** Gives a function that starts one qemu-system for each of the programs that kit-rt has built. */
export function setUpXargs({ project, kit, jobs }) {
  const { results } = JSON.parse(readFileSync(`${project}/results/results.json`, 'utf8'));
  const [qemu, ...options] = split(results[0].commands.at(-1)).slice(2, -1);
  const [programs, copier] = [`${project}/programs`, `${project}/copy-program`];
  mkdirSync(programs);
  // The programs live only in kit-rt's scratch folder, so a stand-in for qemu copies each one out.
  const copy = `for last; do :; done; [ ! -f "$last" ] || cp "$last" ${programs}; exec ${qemu} "$@"`;
  writeFileSync(copier, `#!/bin/sh\n${copy}\n`, { mode: 0o755 });
  const toolchains = { copying: { extends: 'cortex-m4', emulator: [copier] } };
  writeFileSync(`${project}/copying.json`, JSON.stringify({ toolchains }));
  kit(['--config', 'copying.json', '--tuple', 'copying']);

  const names = readdirSync(programs).filter((name) => name.startsWith('case_'));
  if (names.length !== results.length) throw new Error('not every program was copied');
  writeFileSync(`${programs}/list`, names.join('\n'));
  // xargs fails unless each status is 0, and a pass is 42.
  const each = ['sh', '-c', '"$@"; [ $? = 42 ]', 'sh', qemu, ...options];
  return () => run(['xargs', '-a', 'list', '-P', jobs, '-n', '1', ...each], programs);
}
