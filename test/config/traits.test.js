import test from 'ava';
import { execa } from 'execa';
import { bundledTuples } from '../../runner/config/tuples.ts';

const WIDTHS = { 24: 32, 53: 64, 64: 80, 106: 128, 113: 128 };

test("each tuple's traits for char and long double are what clang says", async (t) => {
  for (const { name, triple, flags, traits } of bundledTuples()) {
    const { stdout } = await execa('clang-19', [
      `--target=${triple}`,
      ...flags,
      '-dM',
      '-E',
      '-xc',
      '/dev/null',
    ]);
    t.deepEqual(
      traits.filter((trait) => /-char$|^long-double-/.test(trait)),
      [
        stdout.includes('__CHAR_UNSIGNED__') ? 'unsigned-char' : 'signed-char',
        `long-double-${WIDTHS[/__LDBL_MANT_DIG__ (\d+)/.exec(stdout)[1]]}`,
      ],
      name,
    );
  }
});
