// A compiler does not report headers that it looked for but did not find, files that its assembler
// read, or uses of the date and time. This file scans the reported sources for signs of those.
import { scanC } from '../../model/text/c-text.ts';
import { textMayOpenFiles } from './file-access.ts';

export interface SourceFeatures {
  /** The files named in `__has_include` or embedded in the text, whether or not they exist. */
  askedNames: string[];
  /** The text may depend on something unreported, so nothing built from it is cached. */
  hidesInputs: boolean;
  /** The text has a pragma other than `once`. */
  hasPragma: boolean;
  hasDiagnosticPragma: boolean;
  hasPragmaOnce: boolean;
  mayOpenFiles: boolean;
}

const ASSEMBLER_INPUT = /incbin|\.include\s*(?:\\|"|$|\w+\s*$)/im;
const CLOCK_OR_EMBED = /__(?:DATE|TIME|TIMESTAMP)__|__has_embed\s*\(|(?:#|%:)\s*embed\b/;

/**
 * Matches a use of `__has_include`. It skips tests of whether the operator is defined, and fallback
 * definitions for old compilers, since neither looks for a header.
 */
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

export function featuresOfSource(written: string): SourceFeatures {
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
    mayOpenFiles: textMayOpenFiles(text, () => withoutComments(text)),
  };
}

const INCLUDE = /(?:#|%:)\s*(?:include(?:_next)?|import)\b\s*(?:"([^"\n]+)"|<([^>\n]+)>)?/g;

/**
 * The name in each `#include`, even one that an `#if` disables. An entry is undefined if the name
 * comes from a macro.
 */
export const includedNames = (written: string): (string | undefined)[] =>
  Array.from(
    withoutComments(written.replace(/\\\r?\n/g, '')).matchAll(INCLUDE),
    ([, quoted, angled]) => quoted ?? angled,
  );

const EMBED = /(?:\.incbin|\.include|#\s*embed)\s*\\?["<]([^"\\>\n]+)/gi;

/** The files that the text names literally in `.incbin`, `.include` or `#embed`. */
export const embeddedNames = (text: string): string[] =>
  Array.from(text.matchAll(EMBED), ([, name = '']) => name);
