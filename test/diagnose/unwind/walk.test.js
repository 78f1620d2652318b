import test from 'ava';
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { machineOf } from '../../../runner/platforms/machines.ts';
import { BLOCK_SIZE } from '../../../runner/unwind/memory.ts';
import { ProgramImage } from '../../../runner/unwind/program-image.ts';
import { walk } from '../../../runner/unwind/walk.ts';
import { assertCleanErrors, damaged } from '../../binary/damage.js';
import { build } from '../../helpers/programs.js';

const STACK = 0x7000_0000n;
const [RBP, RSP] = [6, 7];

async function load(t, tuple) {
  const launch = await build(t, tuple, 'leaf.c');
  const bytes = readFileSync(launch.program);
  const program = new ProgramImage(bytes, machineOf(launch.tuple));
  const inside = (name) =>
    program.executable.functions.find((symbol) => symbol.name === name).start + 9n;
  return { bytes, program, inside };
}

/** Walks a made-up stack of one block. */
function walkWords(program, registers, words, maxFrames = 64) {
  const { wordSize, isLittleEndian } = program.executable.header;
  const view = new DataView(new ArrayBuffer(BLOCK_SIZE));
  for (const [index, word] of words.entries()) {
    if (wordSize === 8) view.setBigUint64(8 * index, word, isLittleEndian);
    else view.setUint32(4 * index, Number(BigInt.asUintN(32, word)), isLittleEndian);
  }
  const readBlock = (address) => (address === STACK ? new Uint8Array(view.buffer) : undefined);
  const result = walk(
    program,
    { registers, entry: undefined, readBlock },
    { maxFrames, faultSignal: 'SIGSEGV' },
  );
  return { ...result, names: result.frames.map(({ symbol }) => symbol) };
}

test('counts past the limit, and says why a walk ends', async (t) => {
  const { program, inside } = await load(t, 'x64');
  const registers = {
    pc: inside('poke'),
    values: Object.assign([], { [RBP]: STACK, [RSP]: STACK }),
  };
  const chain = (...names) =>
    names.flatMap((name, index) => [STACK + 16n * BigInt(index + 1), inside(name)]);
  const go = (words, maxFrames) => walkWords(program, registers, words, maxFrames);

  const deep = chain(...Array(20).fill('relay'), 'test_main', '_start');
  t.like(go(deep, 3), { names: ['poke', 'relay', 'relay'], omitted: 19, stop: 'completed' });
  t.like(go(deep, 0), { frames: [], omitted: 22, stop: 'completed' });
  t.like(go([STACK, inside('relay')]), {
    names: ['poke', 'relay'],
    stop: 'the chain of frames does not advance',
  });
  t.like(go([0x7100_0000n, inside('relay')]), {
    names: ['poke', 'relay'],
    stop: 'cannot read the stack at 0x71000008',
  });
  t.like(go(chain('relay')), {
    names: ['poke', 'relay'],
    stop: "the return address 0x0 is not in the program's code",
  });
});

for (const tuple of ['x86', 'aa64be', 'rv64', 'thumb', 'mips', 'ppc64le', 's390x', 'la64']) {
  test(`ends on any stack, and with any damage to the program: ${tuple}`, async (t) => {
    const { bytes, program, inside } = await load(t, tuple);
    const word = fc.oneof(
      fc.constantFrom(0n, ...['poke', 'relay', 'test_main'].map(inside)),
      fc.nat(32).map((index) => STACK + 8n * BigInt(index)),
      fc.bigInt(0n, 2n ** 64n - 1n),
    );
    const words = fc.array(word, { minLength: 66, maxLength: 66 });
    const state = fc.tuple(fc.record({ pc: word, values: words }), words);
    const property = fc.property(state, ([registers, stack]) => {
      const { frames, omitted } = walkWords(program, registers, stack);
      return frames[0].pc === registers.pc && frames.length + omitted <= BLOCK_SIZE;
    });
    fc.assert(property, { seed: 42, numRuns: 300 });

    const registers = { pc: inside('relay'), values: Array(66).fill(STACK) };
    const walkDamaged = (copy) => walkWords(new ProgramImage(copy, program.machine), registers, []);
    assertCleanErrors(t, damaged(bytes), walkDamaged, 300);
  });
}
