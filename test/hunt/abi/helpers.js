import { splitWords } from '../../../runner/model/text/words.ts';

export const isChecked = (result) => result.case.startsWith('abi/checked/');
export const isLeftOut = (result) => result.case.startsWith('abi/left-out/');

/** Runs `kit-rt abi` in a project, and adds the report and its parts to what `kit` gives. */
export async function abiIn(p, args, out = 'results') {
  const run = await p.kit(['abi', '--out', out, ...args]);
  const report = p.report(out);
  const findings = report.results.filter((one) => !isChecked(one) && !isLeftOut(one));
  return Object.assign(run, { report, findings, checked: report.results.filter(isChecked) });
}

export const rerun = (p, result) => p.kit([...splitWords(result.rerun).slice(1), '--out', 'again']);

/** Writes a compiler for x64 that is GCC with its source edited by a `sed` program. */
export function writeFaultyCompiler(p, sedProgram) {
  p.write('edit.sed', sedProgram);
  const script = `#!/bin/sh
[ "$1" = --version ] && exec echo faulty 1.0
for word; do shift; case $word in *.c) source=$word ;; *) set -- "$@" "$word" ;; esac; done
sed -E -f "${p.path('edit.sed')}" "$source" | gcc -w -fno-pic -fno-stack-protector -xc - "$@"
`;
  p.write('faulty', script, { mode: 0o755 });
}
