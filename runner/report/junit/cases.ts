import {
  isFailure,
  isProblem,
  type InnerTest,
  type Result,
  type Status,
} from '../../model/result.ts';
import { failedTestsOf, innerResultOf } from '../content/inner-tests.ts';
import { layOut, sectionsOf, type SectionStyle } from '../content/sections.ts';
import { clip, visible } from '../text.ts';

type OutcomeElement = 'failure' | 'error' | 'skipped' | 'flakyFailure';

export interface JunitCase {
  name: string;
  seconds: number;
  outcome: OutcomeElement | undefined;
  type: string;
  message: string;
  /** The result that gives the entry its file and line. The entry of a run's problem has none. */
  result?: Result;
  /** Builds the texts only when the entry is written, so that one body at a time is in memory. */
  texts: () => { body?: string; out?: string; err?: string };
}

const OUTCOME_ELEMENTS: Partial<Record<Status, OutcomeElement>> = {
  error: 'error',
  skip: 'skipped',
  xfail: 'skipped',
  cancelled: 'skipped',
  flaky: 'flakyFailure',
};

/** Some services show a failure's body but not its streams, so the body has a little of each. */
const OUTPUT_IN_BODY = { chars: 1000, lines: 12, rest: 'the full output' };

export const seconds = (ms: number): number => Math.round(ms) / 1000;

const outcomeOf = (
  status: Status,
  message: string,
): Pick<JunitCase, 'outcome' | 'type' | 'message'> => ({
  outcome: isFailure(status) ? 'failure' : OUTCOME_ELEMENTS[status],
  type: status,
  message: status === 'xfail' ? `expected failure: ${message}` : message || status,
});

function programCase(result: Result, styleOf: () => SectionStyle): JunitCase {
  const outcome = outcomeOf(result.status, result.message);
  return {
    name: result.case,
    seconds: seconds(result.durationMs),
    ...outcome,
    result,
    texts() {
      const style = styleOf();
      const { stdout, stderr } = result;
      const chars = Math.min(OUTPUT_IN_BODY.chars, style.limit.chars / 8);
      const brief = (text = ''): string =>
        isProblem(result.status) || result.status === 'flaky'
          ? clip(text, { ...OUTPUT_IN_BODY, chars })
          : '';
      const shown = { ...result, stdout: brief(stdout), stderr: brief(stderr) };
      // GitLab shows the body alone, without the `message` attribute.
      const body =
        outcome.outcome && `${outcome.message}\n${layOut(sectionsOf(shown, style))}`.trimEnd();
      // A pass has no element for a message such as "ran no tests", so that heads its output.
      const said = [result.message, result.hint && `hint: ${result.hint}`].filter(Boolean);
      const hasRemark = !outcome.outcome && (stdout || result.hint);
      const remark = hasRemark ? said.map((line) => `kit-rt: ${line}\n`).join('') : '';
      return {
        body,
        out: remark + clip(stdout ?? '', style.limit),
        err: clip(stderr ?? '', style.limit),
      };
    },
  };
}

function innerCase(program: Result, test: InnerTest): JunitCase {
  const { name, message, location, durationMs = 0 } = test;
  // Only the program's own verdict may make a report red.
  const isExcused =
    (isFailure(test.status) || test.status === 'error') && !isFailure(program.status);
  const status = isExcused ? 'xfail' : test.status;
  const place = location && `${location.file}:${location.line}`;
  const rerun = isFailure(status) && program.rerun && `rerun: ${program.rerun}`;
  return {
    name: name === program.case ? name : `${program.case}::${name}`,
    seconds: seconds(durationMs),
    ...outcomeOf(status, message.replace(/\s*\n\s*/g, ' ')),
    result: innerResultOf(program, test),
    texts: () => ({ body: [place, message, rerun].filter(Boolean).join('\n') }),
  };
}

/**
 * Makes a result's entries: one for each inner test, and one for the program unless an inner test
 * already shows its verdict. That test's entry then carries the program's output and stacks.
 */
export function junitCasesOf(result: Result, styleOf: () => SectionStyle): JunitCase[] {
  const { status, message, tests = [], unlistedTests, diff } = result;
  const isPlainPass = status === 'pass' && !message && !unlistedTests;
  const candidates = isPlainPass ? tests : diff ? [] : failedTestsOf(result);
  const carrier = candidates.find((test) => test.status === status);
  const whole = programCase(
    carrier ? { ...result, tests: undefined, unlistedTests: undefined } : result,
    styleOf,
  );
  const entries = tests.map((test): JunitCase => {
    const entry = innerCase(result, test);
    if (test !== carrier) return entry;
    const texts: JunitCase['texts'] = () => {
      const { body, ...streams } = whole.texts();
      const own = innerCase({ ...result, rerun: undefined }, test).texts().body;
      return { ...streams, body: [own, '', body].join('\n').trim() };
    };
    // A test that crashed has no place of its own, but its program has a stack.
    const place = test.location ? entry.result : result;
    return {
      ...entry,
      texts,
      result: place,
      message: test.message ? entry.message : whole.message,
    };
  });
  return carrier ? entries : [whole, ...entries];
}

/** Numbers any name that repeats, since some CI services drop all but one such entry. */
export function withUniqueNames(entries: JunitCase[]): JunitCase[] {
  const uses = new Map<string, number>();
  return entries.map((entry) => {
    const given = visible(entry.name);
    let name = given;
    while (uses.has(name)) {
      const count = (uses.get(given) ?? 1) + 1;
      uses.set(given, count);
      name = `${given} (${count})`;
    }
    uses.set(name, 1);
    return { ...entry, name };
  });
}
