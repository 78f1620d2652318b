import test from 'ava';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { abi } from '../../../dist/api/index.js';
import { resolveAbiSettings } from '../../../runner/config/abi-settings.ts';
import { checkBatch } from '../../../runner/hunt/abi/check/check-batch.ts';
import { crossingFor } from '../../../runner/hunt/abi/crossing.ts';
import { runAbi } from '../../../runner/hunt/abi/run-abi.ts';
import { scalar } from '../../../runner/hunt/abi/signatures/types.ts';
import { variantsOf } from '../../../runner/sources/rules/variants.ts';
import { withEngine } from '../../../runner/run/engine.ts';
import { project, repoRoot } from '../../helpers/project.js';
import { abiIn, isLeftOut, rerun, writeFaultyCompiler } from './helpers.js';

const twice = (cc, tuple) => ['--cc', cc, '--cc', cc, '--tuple', tuple];
const namesOf = (results) => results.map((one) => one.case);

const PLANTED = [
  ['-fpack-struct', 'clang-19', 'aa64', /^abi\/aa64-struct-layout$/],
  ['-mms-bitfields', 'gcc', 'x64', /bit-field-layout$/],
  ['-fpcc-struct-return', 'gcc', 'x64', /^abi\/x64-struct-result$/],
  ['-funsigned-bitfields', 'gcc', 'aa64', /^abi\/aa64-bit-field-layout$/],
];

for (const [flag, cc, tuple, name] of PLANTED) {
  test.serial(`${flag} on one side is found, and its pair needs the flag to fail`, async (t) => {
    const p = project(t);
    const args = [...twice(cc, tuple), '--count', '25', `--peer-cflags=${flag}`];
    const { exitCode, findings, all } = await abiIn(p, args);
    const finding = findings.find((one) => name.test(one.case));
    t.truthy(finding, all);
    t.is(exitCode, 1);
    for (const file of readdirSync(p.path('results/abi')))
      t.true(p.read(`results/abi/${file}`).trimEnd().split('\n').length <= 40);
    t.is((await rerun(p, finding)).exitCode, 1);
    const same = ['test', finding.file, '--tuple', tuple, '--cc', cc, '--peer-cc', cc];
    t.is((await p.kit(same)).exitCode, 0);
  });
}

test.serial('the API finds nothing between clang and itself, and writes nothing', async (t) => {
  const p = project(t);
  const options = { cwd: p.root, cache: false, cc: ['clang-19', 'clang-19'], count: 30 };
  const events = [];
  for await (const event of abi({ ...options, tuples: 's390x', opt: 2 })) events.push(event);
  t.deepEqual(
    events
      .at(-1)
      .report.results.filter((one) => !isLeftOut(one))
      .map((one) => [one.status, one.message]),
    [['pass', '30 of 30 agree']],
  );
  t.false(existsSync(p.path('results')));
});

test.serial('tcc can be either side, and the report has the field and both values', async (t) => {
  const p = project(t);
  const args = ['--cc', 'tcc', '--cc', 'gcc', '--tuple', 'x64', '--count', '12'];
  const { findings, report, all } = await abiIn(p, args);
  const finding = findings.find((one) => one.case === 'abi/x64-struct-float-argument');
  t.regex(
    finding?.message ?? all,
    /calls (?:tcc|gcc), argument 1 \(a1\.m\d\) was sent as \S+ and arrived as \S+$/,
  );
  const [, sent, arrived] = /sent as (\S+) and arrived as (\S+)$/.exec(finding.message);
  t.deepEqual(finding.stderr.match(/(?<=(?:actual|expected): +)\S+/g), [arrived, sent]);
  const [caller, callee] = ['caller', 'callee'].map((role) =>
    finding.pair.find((half) => half.role === role),
  );
  t.true(finding.message.startsWith(`when ${caller.compiler} calls ${callee.compiler},`));
  t.regex(callee.text, RegExp(`KIT_CHECK_EQ.*, ${sent}f?\\);`));
  t.true(finding.pair[0].text.includes(finding.message));
  for (const { file, text } of finding.pair) t.is(text, p.read(file));
  t.is((await rerun(p, finding)).exitCode, 1);
  const leftOut = namesOf(report.results.filter(isLeftOut));
  t.true(leftOut.includes('abi/left-out/vector'));
  t.false(leftOut.includes('abi/left-out/variadic'));
});

test.serial('shards merge into the whole run, and known findings do not fail it', async (t) => {
  const p = project(t);
  const args = [...twice('gcc', 'x64'), '--count', '115', '--peer-cflags=-fshort-enums'];
  const shard = (index, ...more) =>
    abiIn(p, [...args, '--shard', `${index}/2`, ...more], `shards/${index}`);
  t.deepEqual(namesOf((await shard(1)).checked), ['abi/checked/001-100']);
  t.is((await p.kit(['merge', 'shards', '--out', 'merged'])).exitCode, 2);
  const known = await shard(2, '--known', 'known.txt', '--update-known');
  t.is(known.exitCode, 0);
  t.regex(p.read('known.txt'), /^abi\/x64-enum-layout /);
  t.is((await p.kit(['merge', 'shards', '--out', 'merged'])).exitCode, 1);
  t.deepEqual(
    p
      .report('merged')
      .results.filter((one) => !isLeftOut(one))
      .map((one) => [one.case, one.status]),
    [
      ['abi/checked/001-100', 'pass'],
      ['abi/checked/101-115', 'pass'],
      ['abi/x64-enum-layout', 'fail'],
    ],
  );
  const other = await shard(2, '--known', 'known.txt', '--seed', '2');
  t.like(other.findings, [{ status: 'xfail' }]);
  t.regex((await p.kit(['merge', 'shards', '--out', 'merged'])).all, /is foreign/);
});

test.serial('a fault of one compiler alone is not called a disagreement', async (t) => {
  const p = project(t);
  writeFaultyCompiler(p, 's/(callee[0-9]*\\([^{;]*_Bool a[^{;]*\\{)/\\1 __builtin_trap();/');
  const args = ['--cc', 'gcc', '--cc', './faulty', '--tuple', 'x64', '--count', '15'];
  const { findings, exitCode } = await abiIn(p, args);
  t.deepEqual(
    findings.map((one) => [one.case, one.status, one.message]),
    [
      [
        'abi/x64-faulty-alone-bool-argument',
        'crash',
        'not a disagreement: with faulty on both sides, the call fails: SIGILL',
      ],
    ],
  );
  t.deepEqual(
    findings[0].pair.map(({ compiler, role }) => [compiler, role]),
    [
      ['gcc', undefined],
      ['faulty', 'caller and callee'],
    ],
  );
  t.is(exitCode, 1);
});

test.serial('a compiler that builds nothing is an error, and no pass', async (t) => {
  const p = project(t);
  const { exitCode, checked } = await abiIn(p, [
    ...twice('gcc', 'x64'),
    '--count',
    '5',
    '--peer-cflags=-mnone',
  ]);
  t.like(checked, [{ status: 'error' }]);
  t.regex(checked[0].message, /^gcc -mnone does not compile a plain function for x64/);
  t.is(exitCode, 2);
});

test.serial('a crash, a hang, a refusal or damage in one signature spares the rest', async (t) => {
  const p = project(t);
  const when = (type, code) => `s/(callee[0-9]+\\(${type} a1\\) \\{)/\\1 ${code}/`;
  const edits = [
    '1s/^/static int is_damaged;\\n/',
    when('short', '__builtin_trap();'),
    when('long', 'for (;;);'),
    when('char', 'not C'),
    when('float', 'is_damaged = 1;'),
    when('int', 'if (is_damaged) __builtin_trap();'),
    when('unsigned', 'a1++;'),
  ];
  writeFaultyCompiler(p, edits.join('\n'));
  const names = ['int', 'short', 'float', 'int', 'long', 'unsigned', 'int', 'char', 'short', 'int'];
  const signatures = names.map((name) => ({ parameters: [scalar(name)], variadic: [] }));
  const options = { cwd: p.root, cache: false, tuples: 'x64', cc: ['gcc', './faulty'], timeout: 3 };
  const settings = resolveAbiSettings(options);
  const together = [];
  const onBatchFault = ({ fault }) => together.push(fault.symptom?.ending.message);
  const faults = await withEngine(settings, {}, async (engine) =>
    checkBatch(await crossingFor(engine, variantsOf(settings)[0]), signatures, { onBatchFault }),
  );
  t.deepEqual(new Set(together), new Set(['SIGILL']));
  const expected = { short: 'crash', long: 'timeout', char: 'build', unsigned: 'call' };
  t.deepEqual(
    faults.map((fault) => fault?.symptom?.ending?.status ?? fault?.kind),
    names.map((name) => expected[name]),
  );
});

test.serial(
  'a compiler that eats memory on a finding is stopped, wherever that lies',
  async (t) => {
    // It takes a bounded 2.3 GB and waits, so a broken limit shows as a timeout and harms nothing.
    const script = `#!/bin/sh
case "$*" in *kept.peer.c*) exec "${process.execPath}" -e 'globalThis.held = Buffer.alloc(2.3e9, 1); setTimeout(() => {}, 1e5)' ;; esac
exec tcc "$@"
`;
    const p = project(t, {
      'cases/kept.c': '/* Found by kit-rt abi */ int test_main(void) { return 42; }',
      'cases/kept.peer.c': '',
    });
    p.write('greedy', script, { mode: 0o755 });
    const { results } = await p.test(['--tuple', 'x64', '--peer-cc', './greedy']);
    t.like(results, [{ status: 'build-error', message: 'greedy took more than 2 GB of memory' }]);
  },
);

test.serial('a tuple with its own compile command is the first compiler', async (t) => {
  const p = project(t, {
    'kit-rt.json': readFileSync(`${repoRoot}/docs/examples/tcc/kit-rt.json`),
  });
  const { checked, findings, all } = await abiIn(p, [
    '--cc',
    'tcc',
    '--tuple',
    'x64-tcc',
    '--count',
    '3',
  ]);
  t.like(checked, [{ status: 'pass' }], all);
  t.deepEqual(
    namesOf(findings).filter((name) => !name.includes('-alone-')),
    [],
  );
});

test.serial('a run of a million signatures that is stopped ends, and is no pass', async (t) => {
  const p = project(t);
  const options = { cwd: p.root, cache: false, cc: ['gcc', 'gcc'], tuples: 'x64', count: 1e6 };
  const stop = new AbortController();
  const showProgress = (text) => /^checked [1-9]/.test(text) && stop.abort();
  const hooks = { signal: stop.signal, showProgress, reporter() {} };
  const report = await runAbi(resolveAbiSettings({ ...options, jobs: 1 }), hooks);
  t.false(report.complete);
  t.deepEqual(new Set(report.results.map((one) => one.status)), new Set(['pass', 'cancelled']));
});
