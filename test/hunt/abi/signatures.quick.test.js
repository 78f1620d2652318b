import test from 'ava';
import fc from 'fast-check';
import { causeOf } from '../../../runner/hunt/abi/findings/cause.ts';
import { openTypesIn, vectorFlagFor } from '../../../runner/hunt/abi/findings/open-types.ts';
import { shrinkAll } from '../../../runner/hunt/abi/shrink.ts';
import {
  FEATURE_NAMES,
  featuresOf,
  withoutFeatures,
} from '../../../runner/hunt/abi/signatures/features.ts';
import { generateSignature } from '../../../runner/hunt/abi/signatures/generate.ts';
import {
  argumentsOf,
  keyOfSignature,
  scalar,
  SCALAR_NAMES,
  typesOf,
} from '../../../runner/hunt/abi/signatures/types.ts';
import { pairTextOf } from '../../../runner/hunt/abi/source/pair.ts';

const first = (count, seed = '1') =>
  Array.from({ length: count }, (_, at) => generateSignature(seed, at + 1));
const anySignature = fc.integer({ min: 1 }).map((number) => generateSignature('any', number));
const RUNS = { seed: 1, numRuns: 150 };

const crash = (caller, callee) => ({
  kind: 'call',
  caller,
  callee,
  symptom: { ending: { status: 'crash', message: 'SIGSEGV' } },
});

test('300 signatures hold every feature and scalar, as an argument and as a result', (t) => {
  const signatures = first(300);
  const asArguments = signatures.map((one) => ({ ...one, returns: undefined }));
  const asResults = signatures.map(({ returns }) => ({ returns, parameters: [], variadic: [] }));
  const missing = (some) =>
    FEATURE_NAMES.filter((name) => !some.flatMap(featuresOf).includes(name));
  t.deepEqual(missing(asArguments), []);
  t.deepEqual(missing(asResults), ['variadic']);
  const names = new Set(signatures.flatMap(typesOf).map(({ name }) => name));
  t.deepEqual(
    SCALAR_NAMES.filter((name) => !names.has(name)),
    [],
  );
  t.true(signatures.some((one) => argumentsOf(one).length > 20));
});

test('the seed decides the signatures', (t) => {
  t.deepEqual(first(5), first(5));
  t.notDeepEqual(first(5), first(5, '2'));
});

test('a feature that a compiler lacks is left out wholly', (t) => {
  const lackable = FEATURE_NAMES.filter((name) => !['float', 'bool', 'char'].includes(name));
  const property = fc.property(anySignature, fc.subarray(lackable), (signature, lacking) =>
    featuresOf(withoutFeatures(signature, lacking)).every((name) => !lacking.includes(name)),
  );
  t.notThrows(() => fc.assert(property, RUNS));
});

test('a pair has at most 40 lines in each file, even for a signature that did not shrink', (t) => {
  const side = fc.constantFrom(0, 1);
  const property = fc.property(anySignature, side, side, (signature, caller, callee) =>
    pairTextOf(
      { signature, fault: crash(caller, callee) },
      { comments: [['a', 'b'], ['c']], hasMain: true, hasPointer: true },
    ).every((text) => text.trimEnd().split('\n').length <= 40),
  );
  t.notThrows(() => fc.assert(property, RUNS));
});

test("a compiler's words cannot leave the comment of a pair", (t) => {
  const faulty = { signature: first(1)[0], fault: crash(0, 1) };
  const [text] = pairTextOf(faulty, { comments: [['a */ b\n// kit: skip /* c'], []] });
  t.regex(text, /^\/\* (?:(?!\*\/|\/\*).)* \*\/\n#include/);
});

test('failures shrink to their causes, alone or together, and never into a lone fault', async (t) => {
  const faultOf = (signature) => {
    const types = typesOf(signature);
    if (types.some(({ name }) => name === 'wchar_t')) return crash(1, 1);
    const isHit = ({ kind, members }) =>
      kind === 'union' && members.some(({ width }) => width === 0);
    return types.some(isHit) ? crash(0, 1) : undefined;
  };
  const check = async (signatures) => signatures.map(faultOf);
  const failures = first(120)
    .map((signature) => ({ signature, fault: faultOf(signature) }))
    .filter(({ fault }) => fault);
  const shrunk = await shrinkAll(failures, check, 2);
  t.deepEqual(
    shrunk.map(causeOf),
    failures.map(({ fault }) =>
      fault.caller ? 'wchar-argument' : 'union-zero-width-bit-field-argument',
    ),
  );
  t.is(new Set(shrunk.map(({ signature }) => keyOfSignature(signature))).size, 2);
  const alone = await Promise.all(failures.slice(0, 6).map((one) => shrinkAll([one], check, 1)));
  t.deepEqual(alone.flat(), shrunk.slice(0, 6));
});

test('whether a type is open depends on the psABI', (t) => {
  const parameters = [
    { kind: 'struct', members: [] },
    { kind: 'vector', element: 'int', bytes: 4 },
    { kind: 'vector', element: 'int', bytes: 16 },
    scalar('double'),
  ];
  const signature = { returns: undefined, parameters, variadic: [] };
  t.deepEqual(openTypesIn(signature, 'aarch64'), ['empty structs', 'vectors of 4 bytes']);
  t.deepEqual(openTypesIn(signature, 'riscv'), []);
  t.is(vectorFlagFor(signature, 'i386'), '-msse2');
  t.is(vectorFlagFor(signature, 'x86_64'), undefined);
});
