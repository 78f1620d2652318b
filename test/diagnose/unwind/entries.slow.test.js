// musl has no unwind tables to check against, so glibc's stand in: the same compiler built both.
import test from 'ava';
import { execa } from 'execa';
import { readFileSync } from 'node:fs';
import { Cursor } from '../../../runner/binary/cursor.ts';
import { Executable } from '../../../runner/binary/executable.ts';
import { machineOf } from '../../../runner/platforms/machines.ts';
import { ProgramImage } from '../../../runner/unwind/program-image.ts';
import { plainDecoderOf } from '../../../runner/unwind/prologue/decoders.ts';
import { searchEntry } from '../../../runner/unwind/prologue/entries.ts';
import { build } from '../../helpers/programs.js';

const INSTRUCTION = /^ *([0-9a-f]+): ((?:[0-9a-f]{2} )+) *\t(\S+)/gm;
const CALL = /^ *([0-9a-f]+):[^\t]*\t(?:call[lq]|brasl|basr|blr?\s+[x0]|bctrl)/gm;
const MOST_CALLS = 80;
/** About as many functions as lie between two that musl exports. */
const UNNAMED_RUN = 4;

function wrongLengths({ executable, machine }, listing) {
  const decode = plainDecoderOf(machine);
  // The disassembler lists some prefixes as instructions of their own.
  const listed = [...listing.matchAll(INSTRUCTION)].filter(
    ([, , bytes, name]) => name !== '<unknown>' && !/^(?:f0|f2|f3|66|2e) $/.test(bytes),
  );
  const wrong = listed.filter(([, address, bytes]) => {
    const cursor = new Cursor(executable.codeFrom(BigInt(`0x${address}`)), executable.header);
    decode(cursor);
    return cursor.offset !== bytes.length / 3;
  });
  return { count: listed.length, wrong: wrong.slice(0, 10).map(([line]) => line) };
}

function disagrees(told, row) {
  const returnSlot = ({ rules, returnRegister }) => rules.get(returnRegister)?.offset;
  if (!row || returnSlot(row) !== returnSlot(told)) return true;
  const [ours, theirs] = [row.frameAddress, told.frameAddress];
  return ours.register === theirs.register && ours.offset !== theirs.offset;
}

for (const tuple of ['x64', 'x86', 's390x', 'aa64', 'ppc64le']) {
  test(`the code alone gives the frames that the tables do on ${tuple}`, async (t) => {
    const launch = await build(t, tuple, 'aborts.c');
    const bytes = readFileSync(launch.program);
    const image = new ProgramImage(bytes, machineOf(launch.tuple));
    const { stdout: listing } = await execa('llvm-objdump-19', ['-d', launch.program]);
    if (image.machine.hasExactTables) {
      const { count, wrong } = wrongLengths(image, listing);
      t.true(count > 50_000, `${count} instructions`);
      t.deepEqual(wrong, []);
    }

    const stripped = new Executable(bytes);
    const exported = stripped.functions.filter((_, index) => index % UNNAMED_RUN === 0);
    stripped.functions.splice(0, Infinity, ...exported);
    const calls = [...listing.matchAll(CALL)]
      .map(([, address]) => BigInt(`0x${address}`))
      .filter((at) => stripped.unnamedCodeAround(at));
    const sample = calls
      .filter((_, index) => index % Math.ceil(calls.length / MOST_CALLS) === 0)
      .filter((at) => image.dwarfRow(at)?.frameAddress.offset);
    t.true(sample.length > 50, `${sample.length} calls`);
    // glibc splits many functions into hot and cold parts, and no start leads to a cold one.
    for (const [read, mostWrong] of [
      [(at) => image.prologue(at), 0.06],
      [(at) => searchEntry(stripped, image.machine, at, false), 0.15],
    ]) {
      const wrong = sample.filter((at) => disagrees(image.dwarfRow(at), read(at)?.row));
      const places = wrong.map((at) => `${image.functionAt(at)?.name} at ${at.toString(16)}`);
      t.true(wrong.length <= mostWrong * sample.length, places.join(', '));
    }
  });
}
