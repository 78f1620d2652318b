import { MOST_FAILED_PARTS, TestList, withLine } from '../judge/test-list.ts';
import type { TapDialect, TapReport } from '../model/framework-report.ts';
import type { InnerTest, Location, Status } from '../model/result.ts';
import { failedNames } from '../model/way.ts';
import { TapIds } from './tap-ids.ts';
import { splitTapText, unescapeTap, type TapText } from './tap-text.ts';

const TEST_POINT = {
  standard: /^(not )?ok\b\s*(\d+(?![^\s#]))?(.*)$/s,
  meson: /^(not )?ok\s*(\d+)?(.*)$/s,
};
const PLAN = { standard: /^1\.\.(\d+)\s*(#.*)?$/s, meson: /^1\.\.(\d+)\s*(.*)$/s };
const BAIL_OUT = /^bail out!/i;
const SUBTEST_INDENT = '    ';
const PLACE = /\bat (\S+) line (\d+)|([^\s:('"]+\.\w+):(\d+)/;

function locationIn(message: string): Location | undefined {
  const [, perlFile, perlLine, file = perlFile, line = perlLine] = PLACE.exec(message) ?? [];
  return file === undefined ? undefined : { file, line: Number(line) };
}

class TapReader {
  readonly #dialect: TapDialect;
  readonly #list = new TestList();
  #lines = 0;
  #points = 0;
  readonly #ids = new TapIds();
  #version: number;
  /** Reads the indented lines since the latest test, which belong to the next one. */
  #subtest: TapReader | undefined;
  #plan: { count: number; isLate: boolean; reason?: string } | undefined;
  #bailOut: string | undefined;
  #fault: string | undefined;
  #endsInFault = false;
  /** The latest test, to which comments and a YAML block may still add. */
  #latest: InnerTest | undefined;
  #isAfterPoint = false;
  #yamlIndent: string | undefined;

  constructor(dialect: TapDialect, version = 12) {
    this.#dialect = dialect;
    this.#version = version;
  }

  read(line: string): void {
    this.#lines++;
    if (this.#readYaml(line)) return;
    if (line.startsWith('#')) return this.#explain(line.replace(/^# ?/, ''));
    if (line.startsWith(SUBTEST_INDENT)) return this.#readSubtest(line);
    const [point, plan] = [TEST_POINT[this.#dialect].exec(line), PLAN[this.#dialect].exec(line)];
    const version = /^TAP version (\d+)/.exec(line)?.[1];
    if (point) this.#readPoint(point);
    else if (plan) this.#readPlan(Number(plan[1]), plan[2] ?? '');
    else if (version) this.#readVersion(Number(version));
    else if (BAIL_OUT.test(line)) this.#readBailOut(unescapeTap(line));
  }

  #readSubtest(line: string): void {
    this.#subtest ??= new TapReader('standard', this.#version);
    this.#subtest.read(line.slice(SUBTEST_INDENT.length));
    if (this.#subtest.#bailOut) this.#readBailOut(this.#subtest.#bailOut);
  }

  /** Says what failed in the subtest that ends here, if anything did. */
  #endSubtest(): { failure: string | undefined; failedParts: string[] } {
    const report = this.#subtest?.finish();
    this.#subtest = undefined;
    const failed = report?.tests.filter(({ status }) => status === 'fail') ?? [];
    return {
      failure: failed[0] ? `its subtest failed: ${failed[0].name}` : report?.fault,
      failedParts: failed.flatMap(failedNames).slice(0, MOST_FAILED_PARTS),
    };
  }

  #readBailOut(line: string): void {
    this.#bailOut ??= line;
    this.#addFault(line);
  }

  #readYaml(line: string): boolean {
    const isStrict = this.#hasMesonLayout();
    const mayStart = this.#isAfterPoint && (this.#version >= 13 || !isStrict);
    this.#isAfterPoint &&= !isStrict && /^\s*(?:#|$)/.test(line);
    if (this.#yamlIndent === undefined) {
      this.#yamlIndent = mayStart ? /^(\s+)---(?:\s|$)/.exec(line)?.[1] : undefined;
      return this.#yamlIndent !== undefined;
    }
    const indent = this.#yamlIndent;
    if (isStrict ? /^\s+\.\.\./.test(line) : line === `${indent}...`) this.#yamlIndent = undefined;
    else if (line.startsWith(indent) || (line === '' && !isStrict))
      this.#explain(line.slice(indent.length));
    else {
      this.#endOpenYaml();
      return false;
    }
    return true;
  }

  #endOpenYaml(): void {
    if (this.#yamlIndent !== undefined && this.#version >= 13)
      this.#addFault('a YAML block in the TAP output has no end');
    this.#yamlIndent = undefined;
  }

  #explain(text: string): void {
    if (this.#latest?.status === 'fail')
      this.#latest.message = withLine(this.#latest.message, text);
  }

  #readPoint([, not, number, rest = '']: RegExpExecArray): void {
    this.#endTest();
    this.#ids.add(number === undefined ? undefined : Number(number));
    const [id, due] = [this.#ids.latest, ++this.#points];
    if (this.#plan?.isLate) this.#addFault('a test follows the closing TAP plan');
    if (this.#hasMesonLayout() && number !== undefined && id !== due)
      this.#addFault(`TAP test ${number} came where ${due} was due`);
    const text = splitTapText(rest);
    const { description, directive, reason } = text;
    const { failure: subtestFailure, failedParts } = this.#endSubtest();
    const isOk = !not && (directive === 'skip' || subtestFailure === undefined);
    const status = this.#statusFor(isOk, text);
    if (status === 'fail' || status === 'xpass') this.#endsInFault = false;
    const name = !description
      ? `test ${id}`
      : this.#list.has(description)
        ? `${description} (test ${id})`
        : description;
    const isDone = directive === 'todo' && isOk;
    const message = isDone ? `passed, but is marked TODO ${reason}` : reason || subtestFailure;
    this.#latest = { name, status, message: message ?? '' };
    if (status === 'fail' && failedParts.length > 0) this.#latest.failedParts = failedParts;
    this.#isAfterPoint = true;
  }

  /** Before version 14, Meson wants tests in order, and YAML right after its test with no gaps. */
  #hasMesonLayout(): boolean {
    return this.#dialect === 'meson' && this.#version < 14;
  }

  #statusFor(isOk: boolean, { description, directive }: TapText): Status {
    const isMeson = this.#dialect === 'meson';
    if (directive === 'skip') return isOk || !isMeson ? 'skip' : 'fail';
    if (!isOk) return directive === 'todo' ? 'xfail' : 'fail';
    // Meson looks for a directive only at the first `#`.
    return directive === 'todo' && isMeson && !description.includes('#') ? 'xpass' : 'pass';
  }

  #readPlan(count: number, comment: string): void {
    if (this.#plan) return this.#addFault('the TAP output has two plans');
    const { description, directive, reason } = splitTapText(comment);
    if (this.#dialect === 'meson' && (directive === 'todo' || (directive && count > 0)))
      this.#addFault('the TAP plan has a directive that it cannot have');
    const why = directive ? reason : description.replace(/^#\s*/, '');
    this.#plan = { count, isLate: this.#points > 0, reason: count === 0 ? why : undefined };
  }

  #readVersion(version: number): void {
    const isMisplaced = this.#lines > 1 && this.#dialect === 'meson';
    if (isMisplaced) this.#addFault('the TAP version is not on the first line');
    else if (version < 13) this.#addFault('a TAP version must be 13 or later');
    else this.#version = version;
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
    if (plan && plan.count !== this.#points && !this.#bailOut)
      this.#addFault(`the TAP plan is 1..${plan.count}, but ${this.#points} ran`);
    const misnumbered = this.#hasMesonLayout()
      ? ''
      : this.#ids.faultFor(plan?.count ?? this.#points);
    if (misnumbered) this.#addFault(misnumbered);
    // Without a plan, nothing else would show that the subtest's own line never came.
    if (this.#endSubtest().failure && !plan)
      this.#addFault('the TAP output ends in a subtest that failed');
    return {
      ...this.#list.contents(),
      fault: this.#fault,
      hasPlan: plan !== undefined,
      skipReason: plan?.reason,
      endsInFault: this.#endsInFault,
    };
  }
}

/** Reads the Test Anything Protocol, version 14. A subtest counts through its parent's line. */
export function parseTap(lines: Iterable<string>, dialect: TapDialect): TapReport {
  const reader = new TapReader(dialect);
  for (const line of lines)
    for (const part of line.replace(/^\ufeff/, '').split('\r')) reader.read(part.trimEnd());
  return reader.finish();
}
