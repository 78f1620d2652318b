import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { EXECUTABLE } from '../helpers/cases.js';
import { cli, project, repoRoot } from '../helpers/project.js';

/** The tutorial's code blocks. `file` is set for a block that follows "Save this as". */
const blocks = Array.from(
  readFileSync(`${repoRoot}/docs/tutorial.md`, 'utf8').matchAll(
    /(?:^Save this as `(.+)`:\n\n)?^```(\w+)\n([^]*?)^```$/gm,
  ),
  ([, file, language, text]) => ({ file, language, text }),
);

/**
 * Splits output into lines, without what can vary: times, which differ from run to run, and offsets
 * in a function, which differ between compilers.
 */
const comparableLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) =>
      line
        .replace(/\+0x[\da-f]+| +\([\d.]+ m?s\)/g, '')
        .replace(/ +/g, ' ')
        .trim(),
    );

test("the tutorial's commands print what it shows", async (t) => {
  const p = project(t);
  p.write('../bin/kit-rt', `#!/bin/sh\nexec '${process.execPath}' '${cli}' "$@"\n`, EXECUTABLE);
  const env = { ...p.env, PATH: `${p.path('../bin')}:${process.env.PATH}` };
  const statuses = [];
  let printed;
  for (const { file, language, text } of blocks) {
    if (file) p.write(`record/${file}`, text);
    else if (language === 'sh') {
      // The first block makes the project's folder, and the others run in it.
      const cwd = p.path(statuses.length === 0 ? '.' : 'record');
      const run = await execa('sh', ['-ec', text], {
        cwd,
        env,
        all: true,
        reject: false,
        stdin: 'ignore',
      });
      statuses.push(run.exitCode);
      printed = comparableLines(run.all);
    } else {
      // The page shows only some of the lines, in their order.
      for (const line of comparableLines(text).filter((one) => one !== '')) {
        t.true(printed.includes(line), `${line}\nis not among the rest:\n${printed.join('\n')}`);
        printed = printed.slice(printed.indexOf(line) + 1);
      }
    }
  }
  t.deepEqual(statuses, [0, 0, 1, 0, 0]);
});
