// Reads what a pair of files showed when it ran. A value that is lost on the way is whatever a
// register held, so it differs between the batch that found the fault and the pair.
import type { Result } from '../../../model/result.ts';
import type { Signature } from '../signatures/types.ts';
import { Declarations } from '../source/declarations.ts';
import { checkNumber } from '../source/pair.ts';
import { fieldsOf, valuesOf, type Field } from '../source/values.ts';
import type { WordedSymptom } from './describe.ts';

/** toolchains/runtime/src/check.c prints this. */
const FAILED_CHECK = /: check (\d+) failed: &?(.*)\n {2}actual: +(.*)\n {2}expected: +(.*)/;

/** A check prints a number as `255 (0xff)`. This keeps the spelling that the source has. */
function valueText({ form }: Field, printed: string): string {
  if (form === 'bytes') return `the bytes ${printed.replace(/[[\]]/g, '')}`;
  const [decimal = printed, hex = decimal] = printed.split(/ \(|\)/, 2);
  return form === 'unsigned' ? hex : decimal;
}

/** Returns undefined if the pair passed or never ran. */
export function symptomOfPair(
  signature: Signature,
  { status, message, stderr = '' }: Result,
): WordedSymptom | undefined {
  const [, number, claim, arrived = '', sent = ''] = FAILED_CHECK.exec(stderr) ?? [];
  // Check numbers repeat in a long call, so the claim must fit too.
  const field = fieldsOf(valuesOf(signature, new Declarations())).find(
    ({ actual }, index) => checkNumber(index) === Number(number) && claim?.startsWith(`${actual} `),
  );
  if (field) return { field, sent: valueText(field, sent), arrived: valueText(field, arrived) };
  return ['fail', 'crash', 'timeout'].includes(status) ? { ending: message } : undefined;
}
