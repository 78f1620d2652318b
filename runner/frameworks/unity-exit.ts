// Unity prints a test's name only when the test ends, and a program that exits leaves no stack. So
// the source is the only evidence of which test called `exit`.
import { isFile, readText } from '../host/files/files.ts';
import { NO_TESTS, type DeclaredTest, type FrameworkReport } from '../model/framework-report.ts';
import { closerOf, lineFinder, scanC } from '../model/text/c-text.ts';
import { languageOf } from '../model/text/language.ts';

const RUN_TEST = /\bRUN_TEST\s*\(\s*(\w+)/g;
const DEFINITION = /\b(?:void\s+(\w+)\s*\([^(){};]*\)|TEST\s*\(\s*(\w+)\s*,\s*(\w+)\s*\))\s*\{/g;
const BEGIN = /\b(?:UNITY_BEGIN|UnityBegin|UnityMain)\b/;
const EXIT_CALL = /\b(?:exit|_exit|_Exit|quick_exit)\s*\(/;

interface SourceTest extends DeclaredTest {
  callsExit: boolean;
}

/** Lists a file's tests in the order of its `RUN_TEST`s, or else as a generated runner has them. */
function testsIn(file: string, code: string): SourceTest[] {
  const lineOf = lineFinder(code);
  const defined = Array.from(code.matchAll(DEFINITION), (match): SourceTest => {
    const [head, name, group, member] = match;
    const open = match.index + head.length - 1;
    return {
      name: name ?? `TEST(${group}, ${member})`,
      location: { file, line: lineOf(match.index) },
      callsExit: EXIT_CALL.test(code.slice(open, closerOf(code, open, '{', '}'))),
    };
  });
  const byName = new Map(defined.map((test) => [test.name, test]));
  const run = Array.from(code.matchAll(RUN_TEST), ([, name = '']) => name);
  return run.length > 0
    ? run.map((name) => byName.get(name) ?? { name, callsExit: false })
    : defined.filter(({ name }) => /^(?:test|spec|should|TEST\()/.test(name));
}

/** Whether the file is a source whose entry point starts Unity. */
export function isUnityRunner(file: string): boolean {
  if (languageOf(file) === 'linkable' || !isFile(file)) return false;
  const { code } = scanC(readText(file));
  return BEGIN.test(code) && /\b(?:test_)?main\s*\(/.test(code);
}

/**
 * Completes the report of a program that exited without Unity's summary. `file` is the source of
 * the last test that ended, or else the case's own file.
 */
export function explainUnityExit(
  report: FrameworkReport | undefined,
  file: string,
): FrameworkReport | undefined {
  const { code } = scanC(readText(file));
  const tests = testsIn(file, code);
  const last = report?.tests.at(-1)?.name;
  const at = tests.findLastIndex(({ name }) => name === last);
  const later = tests.slice(at + 1);
  // `_exit` drops buffered output, so a test that makes such a call is likelier than the next one.
  const culprit = later.find(({ callsExit }) => callsExit);
  if (!report && !(culprit && BEGIN.test(code))) return undefined;
  const printed = report ?? NO_TESTS;
  const next = culprit ?? (at >= 0 ? later[0] : undefined);
  if (next)
    return { ...printed, unfinished: { running: { name: next.name, location: next.location } } };
  const neverEnds = at >= 0 && /\bmain\s*\(/.test(code) && !/\b(?:UNITY_END|UnityEnd)\b/.test(code);
  return neverEnds ? { ...printed, unfinished: undefined } : printed;
}
