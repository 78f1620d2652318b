import test from 'ava';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { readCore } from '../../runner/binary/core.ts';
import { readHeader } from '../../runner/binary/elf.ts';
import { writesGuestCore } from '../../runner/execute/qemu/cores.ts';
import { build, newReader, launchIn } from '../helpers/programs.js';
import { assertCleanErrors, damaged } from './damage.js';

const TABLES = 2048;

test('reads a core, whole or damaged', async (t) => {
  const { tuple, executor, program } = await build(t, 'aa64', 'leaf.c');
  const { workspace } = newReader(t);
  const cwd = workspace.newFolder();
  writesGuestCore(tuple);
  const child = launchIn(workspace, [...executor.emulator, program], { cwd, coreBytes: 1 << 24 });
  await child.finished;
  const bytes = readFileSync(
    path.join(
      cwd,
      readdirSync(cwd).find((name) => name.startsWith('qemu_')),
    ),
  );
  const open = (size) => readCore({ size, read: (at, length) => bytes.subarray(at, at + length) });

  const core = open(bytes.length);
  t.deepEqual(
    core.threads.map(({ tid, group }) => [tid, group]),
    [[child.pid, child.pid]],
  );
  t.is(core.entry, readHeader(readFileSync(program)).entry);
  t.is(core.read(0n, 8), undefined);
  t.throws(() => open(bytes.length - 1), { name: 'FormatError', message: 'the core is cut short' });
  assertCleanErrors(t, damaged(Uint8Array.from(bytes.subarray(0, TABLES))), (head) => {
    bytes.set(head);
    open(head.length < TABLES ? head.length : bytes.length).read(core.entry, 8);
  });
});
