// Writes a finding as a case: `NAME.c` for the first compiler, and `NAME.peer.c` for the second.
import { chunksOf } from '../../../model/collections.ts';
import type { PairFile } from '../../../model/result.ts';
import { loneSideOf, type CompilerSide, type Fault, type Faulty } from '../check/fault.ts';
import type { Signature } from '../signatures/types.ts';
import { callTextOf, type WriteCheck } from './call.ts';
import { Declarations } from './declarations.ts';
import { layoutFactsOf } from './layout.ts';

export const MOST_LINES = 40;

/** A line of a file, or a function whose statements may have to share lines. */
type Part = string | { head: string; body: string[] };

type Halves = [Part[], Part[]];

const writeCheck: WriteCheck = ({ form, actual, expected }, index) =>
  form === 'bytes'
    ? `KIT_CHECK_MEM(${checkNumber(index)}, &${actual}, &(${expected}), sizeof ${actual});`
    : `KIT_CHECK_EQ(${checkNumber(index)}, ${actual}, ${expected});`;

/** Check numbers wrap around before 42, because that exit code means a pass. */
export const checkNumber = (index: number): number => (index % 41) + 1;

const entry = (body: string[]): Part => ({
  head: 'int test_main(void)',
  body: [...body, 'return KIT_PASS;'],
});

const callerSideOf = (fault: Fault): CompilerSide =>
  loneSideOf(fault) ?? (fault.kind === 'call' ? fault.caller : 0);

/** Says which end of the call a side's file holds. A pair that compares layouts has no such call. */
export function roleOf(fault: Fault, side: CompilerSide): PairFile['role'] {
  if (fault.kind === 'layout') return undefined;
  const isCaller = side === callerSideOf(fault);
  if (loneSideOf(fault) === undefined) return isCaller ? 'caller' : 'callee';
  return isCaller ? 'caller and callee' : undefined;
}

function callHalves(signature: Signature, fault: Fault, wantsPointer: boolean): Halves {
  const declarations = new Declarations();
  const lone = loneSideOf(fault);
  // The volatile pointer keeps a compiler from seeing through a call within one file.
  const hasPointer = wantsPointer || lone !== undefined;
  const { callee, caller } = callTextOf(
    signature,
    declarations,
    hasPointer ? 'opaque' : 'callee',
    writeCheck,
  );
  const head = declarations.prototypeOf(signature, 'callee');
  const defined = { head, body: callee };
  const pointer = `${declarations.prototypeOf(signature, '(*volatile opaque)')} = callee;`;
  const calling = [
    ...declarations.lines,
    lone === undefined ? `${head};` : defined,
    ...(hasPointer ? [pointer] : []),
  ];
  const called = lone === undefined ? [...declarations.lines, defined] : [];
  if (callerSideOf(fault) === 0) return [[...calling, entry(caller)], called];
  return [
    [...called, 'void caller(void);', entry(['caller();'])],
    [...calling, { head: 'void caller(void)', body: caller }],
  ];
}

function layoutHalves(signature: Signature, index: number): Halves {
  const declarations = new Declarations();
  const fact = layoutFactsOf(signature, declarations)[index];
  if (!fact) throw new Error(`the signature has no layout fact ${index}`);
  const { type, expression, bitField } = fact;
  const { lines } = declarations;
  if (bitField === undefined)
    return [
      [...lines, 'int in_peer(void);', entry([`KIT_CHECK_EQ(1, ${expression}, in_peer());`])],
      [...lines, { head: 'int in_peer(void)', body: [`return ${expression};`] }],
    ];
  const object = (name: string): string => `const ${declarations.named(type, name)}`;
  const filled = (name: string): string => `${object(name)} = {.${bitField} = -1};`;
  const check = `KIT_CHECK_EQ(1, in_peer.${bitField}, here.${bitField});`;
  return [
    [...lines, `extern ${object('in_peer')};`, filled('here'), entry([check])],
    [...lines, filled('in_peer')],
  ];
}

/** Puts `perLine` statements or declarations on each line. */
function linesOf(parts: Part[], perLine: number): string[] {
  const folded = (lines: string[]): string[] =>
    chunksOf(lines, perLine).map((chunk) => chunk.join(' '));
  const firstFunction = parts.findIndex((part) => typeof part !== 'string');
  const opening = parts.slice(0, firstFunction < 0 ? undefined : firstFunction);
  return [
    ...folded(opening.filter((part) => typeof part === 'string')),
    ...parts
      .slice(opening.length)
      .flatMap((part) =>
        typeof part === 'string'
          ? part
          : ['', `${part.head} {`, ...folded(part.body).map((line) => `  ${line}`), '}'],
      ),
  ];
}

function fileText(comment: string[], parts: Part[]): string {
  const code = JSON.stringify(parts);
  const top = [
    // A compiler's name or message could otherwise end the comment, or be read as a directive.
    ...comment.map((line) => `/* ${line.replace(/[\0-\x1f]|\*(?=\/)|\/(?=\*)/g, ' ')} */`),
    '#include <kit/check.h>',
    ...(code.includes('va_list') ? ['#include <stdarg.h>'] : []),
    ...(/offsetof|wchar_t/.test(code) ? ['#include <stddef.h>'] : []),
    '',
  ];
  for (let perLine = 1; ; perLine++) {
    const lines = [...top, ...linesOf(parts, perLine)];
    if (lines.length <= MOST_LINES) return `${lines.join('\n').trimEnd()}\n`;
  }
}

export interface PairStyle {
  /** A few opening lines for each file. */
  comments: [string[], string[]];
  /** The case then also runs in a project whose cases are hosted. */
  hasMain?: boolean;
  /** The call goes through a pointer, as it does in a batch. */
  hasPointer?: boolean;
}

export function pairTextOf(
  { signature, fault }: Faulty,
  { comments, hasMain, hasPointer = false }: PairStyle,
): [string, string] {
  const [first, second] =
    fault.kind === 'layout'
      ? layoutHalves(signature, fault.fact)
      : callHalves(signature, fault, hasPointer);
  const main = hasMain ? ['int main(void) { return test_main() != KIT_PASS; }'] : [];
  return [fileText(comments[0], [...first, ...main]), fileText(comments[1], second)];
}
