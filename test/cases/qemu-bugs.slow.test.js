// scripts/test-qemus.sh runs this under each version of qemu.
import test from 'ava';
import { readdirSync, readFileSync } from 'node:fs';
import { project, repoRoot } from '../helpers/project.js';

test('a case that is marked for a bug in qemu fails just where its selector says', async (t) => {
  const marked = readdirSync(`${repoRoot}/cases`, { recursive: true })
    .filter((file) => file.endsWith('.c'))
    .map((file) => `cases/${file}`)
    .filter((file) => /kit\[.*qemu.*\]: xfail/.test(readFileSync(`${repoRoot}/${file}`, 'utf8')))
    .map((file) => file.replace(/\.c$/, ''));
  const { results, exitCode, all } = await project(t).test([
    '--bundled',
    `--filter=^(${marked.join('|')})$`,
    '--tuple=x64,x86,la64,mips64el,ppc64',
  ]);
  t.is(exitCode, 0, all);
  t.true(results.some(({ status }) => status === 'xfail'));
});
