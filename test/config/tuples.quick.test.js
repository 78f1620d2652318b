import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { refused } from '../helpers/cases.js';
import { copyKit, project, repoRoot } from '../helpers/project.js';

test("a file in toolchains/ is checked as a user's own tuple is", async (t) => {
  const p = project(t);
  copyKit(p, ['dist', 'toolchains']);
  const matrixWith = (content) => {
    p.write(
      'kit/toolchains/new.json',
      typeof content === 'string' ? content : JSON.stringify(content),
    );
    const args = ['kit/dist/bin/kit-rt.js', 'matrix', '--tuple', 'new'];
    return execa(process.execPath, args, { cwd: p.root, env: p.env, reject: false, all: true });
  };
  const good = JSON.parse(readFileSync(`${repoRoot}/toolchains/rv64.json`, 'utf8'));
  const windows = `\ufeff${JSON.stringify(good, null, 2).replaceAll('\n', '\r\n')}`;
  t.regex((await matrixWith(windows)).stdout, /"tuple":"new"/);

  const mistakes = [
    [{ ...good, trait: [] }, /new\.json: unknown key "trait"\. Did you mean "traits"\?/],
    [{ ...good, triple: undefined }, /new\.json: "triple" is missing/],
    [
      { ...good, fastLinkers: { freestanding: ['gold'], hosted: [] } },
      /must be "bfd" or "mold", not "gold"/,
    ],
    [{ ...good, emulator: 'qemu "open' }, /new\.json: .*Check its quotes/],
    ['{', /new\.json.*not valid JSON/],
  ];
  for (const [content, pattern] of mistakes) refused(t, await matrixWith(content), pattern);

  const complaint = /flags" must be a string or a list of strings, not 1\./;
  refused(t, await matrixWith({ ...good, flags: 1 }), complaint);
  p.write('kit-rt.json', JSON.stringify({ toolchains: { mine: { extends: 'x64', flags: 1 } } }));
  refused(t, await p.kit(['matrix']), complaint);
});
