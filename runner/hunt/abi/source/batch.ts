// Writes one program that checks many signatures. Each compiler compiles every caller and every
// callee once. toolchains/abi/ has the code that pairs them up when the program runs.
import { memo } from '../../../model/collections.ts';
import type { Signature } from '../signatures/types.ts';
import { callTextOf, type WriteCheck } from './call.ts';
import { Declarations } from './declarations.ts';
import { layoutFactsOf, type LayoutFact } from './layout.ts';

export interface BatchText {
  /** What both compilers get. */
  text: string;
  /** For each signature, the numbers of its facts in the order of `layoutFactsOf`. */
  factNumbers: number[][];
  factCount: number;
}

const writeCheck: WriteCheck = ({ form, actual, expected }, index) => {
  if (form === 'bytes') return `see_bytes(${index}, &${actual}, &${expected}, sizeof ${actual});`;
  const helper = form.endsWith('signed') ? 'integer' : form.replace(' ', '_');
  return `see_${helper}(${index}, ${actual}, ${expected});`;
};

const table = (declarator: string, entries: string[]): string =>
  `${declarator}[] = {${[...entries, '0'].join(',\n')}};`;

/** Without `withCalls` the program can only compare layouts, and is far quicker to compile. */
export function batchTextOf(signatures: Signature[], withCalls: boolean): BatchText {
  const declarations = new Declarations();
  const called = withCalls ? signatures : [];
  const functions = called.flatMap((signature, at) => {
    const target = `((${declarations.prototypeOf(signature, '(*)')})abi_callee)`;
    const { callee, caller } = callTextOf(signature, declarations, target, writeCheck);
    return [
      `static ${declarations.prototypeOf(signature, `callee${at}`)} { ${callee.join(' ')} }`,
      `static void caller${at}(void) { ${caller.join(' ')} }`,
    ];
  });
  const facts: LayoutFact[] = [];
  const numbers = new Map<string, number>();
  const factNumbers = signatures.map((signature) =>
    layoutFactsOf(signature, declarations).map((fact) =>
      memo(numbers, fact.name, () => facts.push(fact) - 1),
    ),
  );
  const images = facts.flatMap(({ type, bitField }, at) =>
    bitField ? `static const ${declarations.named(type, `image${at}`)} = {.${bitField} = -1};` : [],
  );
  const signs = facts.flatMap(({ expression, isSign }, at) =>
    isSign ? `SIDE(facts)[${at}] = ${expression};` : [],
  );
  const text = [
    ...declarations.lines,
    ...functions,
    ...images,
    table(
      'const abi_function SIDE(callers)',
      called.map((_, at) => `caller${at}`),
    ),
    table(
      'const abi_function SIDE(callees)',
      called.map((_, at) => `(abi_function)callee${at}`),
    ),
    table(
      'int SIDE(facts)',
      facts.map(({ expression, isSign }) => (isSign ? '0' : expression)),
    ),
    `void SIDE(find_signs)(void) { ${signs.join(' ')} }`,
    table(
      'const void *const SIDE(images)',
      facts.map(({ bitField }, at) => (bitField ? `&image${at}` : '0')),
    ),
  ].join('\n');
  return { text, factNumbers, factCount: facts.length };
}
