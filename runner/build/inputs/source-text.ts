// No compiler reports a header that it looked for in vain, a file that its assembler read, or that
// it used the clock. These signs are looked for in the files that the compiler did report.
import { scanC } from '../../model/text/c-text.ts';

export interface SourceSigns {
  /** The names in `__has_include`, and of embedded files. They count whether or not they are found. */
  askedNames: string[];
  /** The text may depend on something that is not reported, so what it builds is not cached. */
  hidesInputs: boolean;
  /** It has a pragma other than `once`. */
  hasPragma: boolean;
  hasDiagnosticPragma: boolean;
  hasPragmaOnce: boolean;
}

const ASSEMBLER_INPUT = /incbin|\.include\s*(?:\\|"|$|\w+\s*$)/im;
const CLOCK_OR_EMBED = /__(?:DATE|TIME|TIMESTAMP)__|__has_embed\s*\(|(?:#|%:)\s*embed\b/;

/** Neither a test for the operator nor a stand-in for it on old compilers asks for a header. */
const HAS_INCLUDE =
  /(?<!(?:defined[\s(]*|(?:ifn?def|undef|define)\s+))\b__has_include(?:_next)?(?:__)?\b(?:\s*\(\s*(?:"([^"\n]+)"|<([^>\n]+)>))?/g;

const WORTH_A_CLOSER_LOOK = /__(?:has_include|has_embed|DATE|TIME)|embed|pragma/i;

function withoutComments(text: string): string {
  let [kept, from] = ['', 0];
  for (const { start, end } of scanC(text).comments) {
    kept += `${text.slice(from, start)} `;
    from = end;
  }
  return kept + text.slice(from);
}

export function signsIn(written: string): SourceSigns {
  const text = written.replace(/\\\r?\n/g, '');
  // Adjacent strings and pasted tokens are joined, as the assembler will see them.
  const usesAssemblerInput = ASSEMBLER_INPUT.test(text.replace(/"\s*"|\s?##\s*|\\\(\)/g, ''));
  const code = WORTH_A_CLOSER_LOOK.test(text) ? withoutComments(text) : '';
  const asked = code.includes('__has_include')
    ? Array.from(code.matchAll(HAS_INCLUDE), ([, quoted, angled]) => quoted ?? angled)
    : [];
  const askedNames = asked.filter((name) => name !== undefined && !name.includes('\ufffd'));
  return {
    askedNames: [
      ...(askedNames as string[]),
      ...(usesAssemblerInput || code ? embeddedNames(text) : []),
    ],
    hidesInputs:
      usesAssemblerInput || askedNames.length < asked.length || CLOCK_OR_EMBED.test(code),
    hasPragma: /pragma(?![ \t]+once)/i.test(code),
    hasDiagnosticPragma: /pragma.*(?:diagnostic|warning)/i.test(code),
    hasPragmaOnce: /pragma[\s("]+once/.test(code),
  };
}

const INCLUDE = /(?:#|%:)\s*(?:include(?:_next)?|import)\b\s*(?:"([^"\n]+)"|<([^>\n]+)>)?/g;

/** The name in each `#include`, whatever its condition. Undefined stands for one that a macro gives. */
export const includedNames = (written: string): (string | undefined)[] =>
  Array.from(
    withoutComments(written.replace(/\\\r?\n/g, '')).matchAll(INCLUDE),
    ([, quoted, angled]) => quoted ?? angled,
  );

const EMBED = /(?:\.incbin|\.include|#\s*embed)\s*\\?["<]([^"\\>\n]+)/gi;

/** The files that the text plainly pulls in with `.incbin`, `.include` or `#embed`. */
export const embeddedNames = (text: string): string[] =>
  Array.from(text.matchAll(EMBED), ([, name = '']) => name);
