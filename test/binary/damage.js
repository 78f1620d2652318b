import fc from 'fast-check';
import { FormatError } from '../../runner/binary/cursor.ts';

/** Generates copies of `bytes` that have a few bytes altered, and are often cut short too. */
export function damaged(bytes, { within = bytes.length } = {}) {
  const place = fc.noBias(fc.nat(within - 1));
  const change = fc.tuple(place, fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0x80, 0xff)));
  return fc
    .tuple(fc.array(change, { maxLength: 12 }), fc.option(place, { freq: 2 }))
    .map(([changes, end]) => {
      const copy = Uint8Array.from(bytes.subarray(0, end ?? bytes.length));
      for (const [index, value] of changes) copy[index] = value;
      return copy;
    });
}

/**
 * Asserts that `read` accepts some inputs, and throws a `FormatError` for all the others, of which
 * there must be some too.
 */
export function assertCleanErrors(t, inputs, read, numRuns = 1500) {
  const seen = { read: 0, refused: 0 };
  const property = fc.property(inputs, (input) => {
    try {
      read(input);
      seen.read++;
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      seen.refused++;
    }
  });
  fc.assert(property, { seed: 42, numRuns });
  t.true(seen.read > 0 && seen.refused > 0, JSON.stringify(seen));
}
