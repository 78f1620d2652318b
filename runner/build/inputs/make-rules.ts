/** A rule's target, then its prerequisites up to the first line end that has no backslash. */
const RULE = /^[^\n]*?:(?= |$)((?:[^\n]*\\\n)*[^\n]*)/gm;

const WORD = /(?:\\.|[^\s\\])+/g;

const unescape = (word: string): string => word.replace(/\\([ \t#:])|\$(\$)/g, '$1$2');

/**
 * The prerequisites of each rule in a dependency file. GNU ld writes one name on each line and
 * escapes nothing, so a line that is the name of a file is taken as it stands.
 */
export function parseMakeRules(text: string, isFile: (name: string) => boolean): string[][] {
  return Array.from(text.matchAll(RULE), ([, prerequisites = '']) =>
    prerequisites.split('\\\n').flatMap((padded) => {
      const line = padded.replace(/^ +| $/g, '');
      return /[ \\$]/.test(line) && isFile(line) ? line : (line.match(WORD) ?? []).map(unescape);
    }),
  );
}

const TARGET = 'kit-rt-dependencies';

/** With `-MD` or `-M`, these make clang and GCC print a rule for each source on standard output. */
export const RULES_TO_STDOUT = ['-MF', '-', '-MT', TARGET];
/** Prints the rules and compiles nothing. A missing header is listed, and is no error. */
export const RULES_ONLY = ['-w', '-M', '-MG', ...RULES_TO_STDOUT];

const PRINTED_RULE = new RegExp(`^${TARGET}:(?:[^\\n]*\\\\\\n)*[^\\n]*\\n`, 'gm');

/** Separates the rules that `RULES_TO_STDOUT` asked for from whatever else was printed. */
export const splitOffRules = (stdout: string): { rules: string; rest: string } => ({
  rules: (stdout.match(PRINTED_RULE) ?? []).join(''),
  rest: stdout.replace(PRINTED_RULE, ''),
});
