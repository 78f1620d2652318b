// Puts a fault into words.
import type { BuildFailure } from '../../../model/outcome.ts';
import { loneSideOf, type Faulty, type Symptom } from '../check/fault.ts';
import type { Crossing } from '../crossing.ts';
import type { Signature } from '../signatures/types.ts';
import { Declarations } from '../source/declarations.ts';
import { layoutFactsOf } from '../source/layout.ts';
import { fieldsOf, valuesOf, type Field } from '../source/values.ts';

/** Gives the declarations and the prototype on one line, with the names that the pair of files has. */
export function signatureTextOf({ signature, fault }: Faulty): string {
  const declarations = new Declarations();
  valuesOf(signature, declarations);
  const prototype = declarations.prototypeOf(signature, 'callee');
  const variadic = signature.variadic.map((type) => declarations.nameOf(type)).join(', ');
  const call = `${prototype};${variadic && ` /* ... is ${variadic} */`}`;
  const isTypeEnough = fault.kind === 'layout' && declarations.lines.length > 0;
  return [...declarations.lines, ...(isTypeEnough ? [] : [call])].join(' ');
}

/** `bytes` are in the order of the guest's memory. */
function valueText({ form }: Field, bytes: Buffer, isBigEndian: boolean): string {
  if (form === 'bytes') return `the bytes ${bytes.toString('hex').replace(/\B(?=(?:..)+$)/g, ' ')}`;
  const ordered = isBigEndian ? bytes : Buffer.from(bytes).reverse();
  if (form === 'signed') return `${ordered.readBigInt64BE()}`;
  if (form === 'unsigned') return `0x${ordered.readBigUInt64BE().toString(16)}`;
  if (bytes.length === 4) return `${Number(ordered.readFloatBE().toPrecision(9))}`;
  return bytes.length === 8 ? `${ordered.readDoubleBE()}` : `the bits 0x${ordered.toString('hex')}`;
}

/** What a call that went wrong showed, with its values as text. */
export type WordedSymptom = { field: Field; sent: string; arrived: string } | { ending: string };

function worded(signature: Signature, symptom: Symptom, isBigEndian: boolean): WordedSymptom {
  if ('ending' in symptom) return { ending: symptom.ending.message };
  const field = fieldsOf(valuesOf(signature, new Declarations()))[symptom.field];
  if (!field) return { ending: 'a value arrived wrong' };
  const textOf = (bytes: Buffer): string => valueText(field, bytes, isBigEndian);
  return { field, sent: textOf(symptom.sent), arrived: textOf(symptom.arrived) };
}

function symptomText(symptom: WordedSymptom): string {
  if ('ending' in symptom) return `the call fails: ${symptom.ending}`;
  const { place, name } = symptom.field;
  const where = place === 'result' ? 'the result' : `argument ${place + 1}`;
  return `${where}${/^\w+$/.test(name) ? '' : ` (${name})`} was sent as ${symptom.sent} and arrived as ${symptom.arrived}`;
}

export function buildFailureText({ labels }: Crossing, failure: BuildFailure): string {
  const side = loneSideOf({ kind: 'build', failure });
  const what = side === undefined ? 'does not link' : `does not compile with ${labels[side]}`;
  return `${what}: ${failure.summary}`;
}

/** `seen` is what the pair of files showed, which goes before what the batch did. */
export function faultTextOf(
  crossing: Crossing,
  { signature, fault }: Faulty,
  seen?: WordedSymptom,
): string {
  const { labels, variant } = crossing;
  if (fault.kind === 'layout') {
    const fact = layoutFactsOf(signature, new Declarations())[fault.fact];
    const [first, second] = fault.values.map((value) =>
      fact?.isSign ? ['unsigned', 'signed'][value] : value,
    );
    return `${fact?.name} is ${first} with ${labels[0]} and ${second} with ${labels[1]}`;
  }
  if (fault.kind === 'build') return `the signature ${buildFailureText(crossing, fault.failure)}`;
  const side = loneSideOf(fault);
  const who =
    side === undefined
      ? `when ${labels[fault.caller]} calls ${labels[fault.callee]}`
      : `not a disagreement: with ${labels[side]} on both sides`;
  const isBigEndian = variant.tuple.traits.includes('big-endian');
  return `${who}, ${symptomText(seen ?? worded(signature, fault.symptom, isBigEndian))}`;
}
