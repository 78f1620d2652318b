import type { InnerTest, Location, Status } from '../../model/result.ts';
import type { FrameworkReport } from './framework-report.ts';
import { TestList, withLine } from './test-list.ts';

const TEST_POINT = /^(not )?ok\s*(\d+)?([^#]*)(.*)$/s;
const PLAN = /^1\.\.(\d+)(.*)$/s;
const DIRECTIVE = /^\s*#\s*(?:(skip)\S*|(todo)\b)\s*(.*)$/is;
const PLACE = /\bat (\S+) line (\d+)|([^\s:('"]+\.\w+):(\d+)/;

export interface TapReport extends FrameworkReport {
  hasPlan: boolean;
  /** What the plan gives as the reason for running no tests. */
  skipReason?: string;
  /** Whether a fault came after the last failed test, which decides how Meson counts the run. */
  endsInFault: boolean;
}

/** Meson fails a `TODO` test that passes, and takes any line that starts with `ok` as a test. */
export type TapDialect = 'standard' | 'meson';

function locationIn(message: string): Location | undefined {
  const [, perlFile, perlLine, file = perlFile, line = perlLine] = PLACE.exec(message) ?? [];
  return file === undefined ? undefined : { file, line: Number(line) };
}

class TapReader {
  readonly #dialect: TapDialect;
  readonly #list = new TestList();
  #lines = 0;
  #points = 0;
  #hasYaml = false;
  #plan: { count: number; isLate: boolean; reason?: string } | undefined;
  #hasBailedOut = false;
  #fault: string | undefined;
  #endsInFault = false;
  /** The latest test, to which comments and a YAML block may still add. */
  #latest: InnerTest | undefined;
  #isAfterPoint = false;
  #yamlIndent: string | undefined;

  constructor(dialect: TapDialect) {
    this.#dialect = dialect;
  }

  read(line: string): void {
    this.#lines++;
    if (this.#readYaml(line)) return;
    if (line.startsWith('#')) return this.#explain(line.replace(/^# ?/, ''));
    const isPoint = this.#dialect === 'meson' || /^(?:not )?ok\b/.test(line);
    const [point, plan] = [isPoint && TEST_POINT.exec(line), PLAN.exec(line)];
    const version = /^TAP version (\d+)/.exec(line)?.[1];
    if (point) this.#readPoint(point);
    else if (plan) this.#readPlan(Number(plan[1]), plan[2] ?? '');
    else if (version) this.#readVersion(Number(version));
    else if (line.startsWith('Bail out!')) {
      this.#hasBailedOut = true;
      this.#addFault(line);
    }
  }

  #readYaml(line: string): boolean {
    const mayStart = this.#isAfterPoint && this.#hasYaml;
    this.#isAfterPoint = false;
    if (this.#yamlIndent === undefined) {
      this.#yamlIndent = mayStart ? /^(\s+)---/.exec(line)?.[1] : undefined;
      return this.#yamlIndent !== undefined;
    }
    const indent = this.#yamlIndent;
    if (/^\s+\.\.\./.test(line)) this.#yamlIndent = undefined;
    else if (line.startsWith(indent) || (line === '' && this.#dialect === 'standard'))
      this.#explain(line.slice(indent.length));
    else {
      this.#endOpenYaml();
      return false;
    }
    return true;
  }

  #endOpenYaml(): void {
    if (this.#yamlIndent !== undefined) this.#addFault('a YAML block in the TAP output has no end');
    this.#yamlIndent = undefined;
  }

  #explain(text: string): void {
    if (this.#latest?.status === 'fail')
      this.#latest.message = withLine(this.#latest.message, text);
  }

  #readPoint([, not, number, description = '', comment = '']: RegExpExecArray): void {
    this.#endTest();
    const expected = ++this.#points;
    if (this.#plan?.isLate) this.#addFault('a test follows the closing TAP plan');
    if (number !== undefined && Number(number) !== expected)
      this.#addFault(`TAP test ${number} came where ${expected} was due`);
    const [, skip, todo, reason = ''] = DIRECTIVE.exec(comment) ?? [];
    const passedTodo = this.#dialect === 'meson' ? 'xpass' : 'pass';
    const status: Status = not
      ? todo
        ? 'xfail'
        : 'fail'
      : todo
        ? passedTodo
        : skip
          ? 'skip'
          : 'pass';
    if (status === 'fail' || status === 'xpass') this.#endsInFault = false;
    const given = description.trim().replace(/^-\s*/, '');
    const name = !given
      ? `test ${expected}`
      : this.#list.has(given)
        ? `${given} (test ${expected})`
        : given;
    const message = todo && !not ? `passed, but is marked TODO ${reason}` : reason;
    this.#latest = { name, status, message };
    this.#isAfterPoint = true;
  }

  #readPlan(count: number, comment: string): void {
    if (this.#plan) return this.#addFault('the TAP output has two plans');
    const [, skip, todo, reason] = DIRECTIVE.exec(comment) ?? [];
    if (todo || (skip && count > 0))
      this.#addFault('the TAP plan has a directive that it cannot have');
    this.#plan = { count, isLate: this.#points > 0, reason };
  }

  #readVersion(version: number): void {
    const isMisplaced = this.#lines > 1 && this.#dialect === 'meson';
    if (isMisplaced) this.#addFault('the TAP version is not on the first line');
    else if (version < 13) this.#addFault('a TAP version must be 13 or later');
    else this.#hasYaml = true;
  }

  #addFault(fault: string): void {
    this.#fault ??= fault;
    this.#endsInFault = true;
  }

  #endTest(): void {
    const test = this.#latest;
    if (test)
      this.#list.add(
        test.status === 'fail' ? { ...test, location: locationIn(test.message) } : test,
      );
    this.#latest = undefined;
  }

  finish(): TapReport {
    this.#endOpenYaml();
    this.#endTest();
    const plan = this.#plan;
    if (plan && plan.count !== this.#points && !this.#hasBailedOut)
      this.#addFault(`the TAP plan is 1..${plan.count}, but ${this.#points} ran`);
    return {
      ...this.#list.contents(),
      fault: this.#fault,
      hasPlan: plan !== undefined,
      skipReason: plan?.reason,
      endsInFault: this.#endsInFault,
    };
  }
}

/** Reads the Test Anything Protocol. Indented subtests count through their parent's line. */
export function parseTap(lines: Iterable<string>, dialect: TapDialect): TapReport {
  const reader = new TapReader(dialect);
  for (const line of lines) reader.read(line);
  return reader.finish();
}
