import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { Executable } from '../../../runner/binary/executable.ts';
import { machineOf } from '../../../runner/platforms/machines.ts';
import { ProgramImage } from '../../../runner/unwind/program-image.ts';
import { searchPrologue } from '../../../runner/unwind/prologue/search.ts';
import { build } from '../../helpers/programs.js';

const CALL = /^ *([0-9a-f]+):\s+(?:blx?|blr\s+x\d+|bctrl|jalr?)(?:\s|$)/gm;
const INSTRUCTION = /^ *([0-9a-f]+):\s+[a-z]/gm;
const MOST_CALLS = 600;
const MOST_SEARCHES = 100;

/**
 * Compares, at a sample of call instructions, the frame layout read from the prologue with the one
 * in the compiler's unwind tables. The tables are reliable at calls.
 */
async function compare(t, tuple, file, flags) {
  const launch = await build(t, tuple, file, flags);
  const program = new ProgramImage(readFileSync(launch.program), machineOf(launch.tuple));
  const { stdout } = await execa('llvm-objdump-19', ['-d', '--no-show-raw-insn', launch.program]);
  const calls = [...stdout.matchAll(CALL)].map(([, address]) => BigInt(`0x${address}`));
  const savedAt = (row) => row.rules.get(program.machine.linkRegister)?.offset;
  const stride = Math.ceil(calls.length / MOST_CALLS);
  return calls
    .filter((_, index) => index % stride === 0)
    .flatMap((address) => {
      const [read, told] = [
        program.prologue(address),
        program.dwarfRow(address) ?? program.indexRow(address),
      ];
      if (!told || savedAt(told) === undefined || !read?.isExact) return [];
      const [ours, theirs] = [read.row.frameAddress, told.frameAddress];
      const agrees =
        savedAt(read.row) === savedAt(told) &&
        (ours.register !== theirs.register || ours.offset === theirs.offset);
      return { agrees, place: `${program.functionAt(address).name} at ${address.toString(16)}` };
    });
}

for (const tuple of ['aa64', 'rv64', 'arm', 'ppc64le']) {
  test(`agrees with the tables of glibc and libstdc++ on ${tuple}`, async (t) => {
    const calls = await compare(t, tuple, 'throws.cpp');
    t.true(calls.length > 100, `${calls.length} calls`);
    t.deepEqual(
      calls.filter(({ agrees }) => !agrees),
      [],
    );
  });
}

for (const tuple of ['rv32', 'thumb', 'mips', 'mips64el', 'la64']) {
  test(`agrees with clang's tables on ${tuple}`, async (t) => {
    for (const file of ['no_frame_pointer.c', 'dynamic_frame.c']) {
      const calls = await compare(t, tuple, file);
      t.true(calls.length >= 2, file);
      t.deepEqual(
        calls.filter(({ agrees }) => !agrees),
        [],
      );
    }
  });
}

for (const tuple of ['rv64', 'arm', 'mips']) {
  test(`finds the prologues of glibc without its symbols on ${tuple}`, async (t) => {
    const launch = await build(t, tuple, 'aborts.c');
    const [bytes, machine] = [readFileSync(launch.program), machineOf(launch.tuple)];
    const [named, unnamed] = [new ProgramImage(bytes, machine), new Executable(bytes)];
    unnamed.functions.length = 0;
    const { stdout } = await execa('llvm-objdump-19', ['-d', '--no-show-raw-insn', launch.program]);
    const layoutOf = ({ frameAddress, rules }) =>
      [frameAddress.register, frameAddress.offset, rules.get(machine.linkRegister)?.offset].join();

    for (const [pattern, isInterrupted] of [
      [CALL, false],
      [INSTRUCTION, true],
    ]) {
      const all = [...stdout.matchAll(pattern)].map(([, address]) => BigInt(`0x${address}`));
      const stride = Math.ceil(all.length / MOST_SEARCHES);
      const sample = all.filter((at, index) => index % stride === 0 && named.prologue(at)?.isExact);
      const wrong = sample.filter((address) => {
        const found = searchPrologue(unnamed, machine, address, isInterrupted)?.row;
        const { row } = named.prologue(address);
        // Once an epilogue has reloaded the return address, the register and the stack both hold it.
        const isReloaded = isInterrupted && found?.rules.size === 0;
        return (
          !found || layoutOf(found) !== layoutOf(isReloaded ? { ...row, rules: found.rules } : row)
        );
      });
      t.true(sample.length > 50, `${sample.length} addresses`);
      t.true(wrong.length <= 0.04 * sample.length, wrong.map((at) => at.toString(16)).join(' '));
    }
  });
}
