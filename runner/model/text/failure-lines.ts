/** A count of none, such as `0 failed` or `errors: 0`, tells of no failure. */
const NONE_FAILED = /\b(?:0|no) (?:tests? )?(?:fail|error)\w*|\b(?:fail|error)\w*\s*[:=]\s*0\b/gi;
/** The words in capitals are surer signs, since a test's name may well hold `fail` or `error`. */
const SIGNS = [
  /FAIL|\bERROR\b|^\s*not ok\b|\bruntime error:|\bAssertion .* failed/,
  /\b(?:fail(?:s|ed|ures?)?|errors?|mismatch|fatal)\b/i,
];
const LONGEST_LINE = 300;
const LONGEST_SEARCHED = 2000;

/** Picks at most `most` lines that tell of a failure, in their order, from text that is being cut. */
export function failureLinesIn(text: string, most: number): string[] {
  if (!/fail|error|not ok|mismatch|fatal/i.test(text)) return [];
  const lines = text.split('\n');
  const picked = new Set<number>();
  for (const sign of SIGNS) {
    for (let at = 0; at < lines.length && picked.size < most; at++) {
      const line = lines[at]?.slice(0, LONGEST_SEARCHED) ?? '';
      if (sign.test(line) && sign.test(line.replace(NONE_FAILED, ''))) picked.add(at);
    }
  }
  return [...picked].toSorted((a, b) => a - b).map((at) => lines[at]?.slice(0, LONGEST_LINE) ?? '');
}
