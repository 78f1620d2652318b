// Reads what cmocka's standard format prints as errors. Version 1 writes that to standard error, and
// version 2 to standard output.
import { withLine } from '../judge/test-list.ts';
import { GROUP_FIXTURE, groupFixtureName } from './cmocka-failure.ts';

// No pattern is anchored at its start, since a test may leave its last line unterminated.
const TAGGED = /\[( RUN {6}| {7}OK | {2}(?:FAILED|PASSED) {2}| {2}ERROR {3}|={10})\] (.*)$/s;
const FAILED_COUNT = /^(?:.*: )?(\d+) test\(s\), listed below:$/;
const NOT_RUN = 'Could not run test: ';
const LAST_LINE = /: error: Failure!$|Test failed with exception: /;
const MOST_KEPT = 5000;

export interface CmockaErrors {
  /** What was said of each test or fixture that is known to have failed. */
  named: Map<string, string>;
  /** The texts whose tests are named only on the other stream, in order. */
  unnamed: string[];
  /** How many groups ended, and how many tests they count as passed. */
  summaries: number;
  passed: number;
}

class CmockaErrorReader {
  readonly errors: CmockaErrors = { named: new Map(), unnamed: [], summaries: 0, passed: 0 };
  #text: string | undefined;
  #isTextOpen = false;
  /** What the next `ERROR` line names: a test that could not run, or a group with that fixture. */
  #awaited: string | undefined;
  #namesToCome = 0;
  #previous = '';

  read(line: string): void {
    const [, tag, rest = ''] = (line.includes('] ') && TAGGED.exec(line)) || [];
    if (tag !== undefined) this.#readTagged(tag.trim(), rest);
    else if (line.includes(NOT_RUN)) {
      this.#startText(line.slice(line.indexOf(NOT_RUN)));
      this.#awaited = 'TEST';
    } else if (this.#isTextOpen) this.#addLine(line);
    this.#previous = line;
  }

  #readTagged(tag: string, rest: string): void {
    const fixture = GROUP_FIXTURE.exec(`[  ${tag}  ] ${rest}`)?.[1];
    if (fixture) this.#awaited = fixture;
    else if (tag === 'FAILED') this.#readFailed(rest);
    else if (tag !== 'ERROR') this.#readProgress(tag, rest);
    else if (rest.startsWith('---')) this.#startText(rest.slice(4));
    else if (this.#awaited)
      this.#name(this.#awaited === 'TEST' ? rest : groupFixtureName(rest, this.#awaited));
  }

  #readFailed(rest: string): void {
    const count = FAILED_COUNT.exec(rest)?.[1];
    if (count) this.#namesToCome = Number(count);
    else if (this.#namesToCome-- > 0 || this.#text !== undefined) this.#name(rest);
  }

  #readProgress(tag: string, rest: string): void {
    this.endText();
    const passed = tag === 'PASSED' ? /^(\d+) test\(s\)\.$/.exec(rest)?.[1] : undefined;
    if (passed === undefined) return;
    this.errors.summaries++;
    this.errors.passed += Number(passed);
  }

  #startText(line: string): void {
    this.endText();
    // Version 1 prints the words of `fail_msg` on a line of their own.
    this.#text = this.#previous.startsWith('ERROR: ') ? this.#previous : '';
    this.#addLine(line);
  }

  #addLine(line: string): void {
    this.#text = withLine(this.#text ?? '', line);
    this.#isTextOpen = !LAST_LINE.test(line);
  }

  #name(name: string): void {
    const { named } = this.errors;
    if (!named.has(name) && named.size < MOST_KEPT) named.set(name, this.#text ?? '');
    this.#text = undefined;
    this.endText();
  }

  endText(): void {
    const { unnamed } = this.errors;
    if (this.#text !== undefined && !this.#awaited && unnamed.length < MOST_KEPT)
      unnamed.push(this.#text);
    [this.#text, this.#awaited, this.#isTextOpen] = [undefined, undefined, false];
  }
}

export function parseCmockaErrors(...streams: Iterable<string>[]): CmockaErrors {
  const reader = new CmockaErrorReader();
  for (const lines of streams) {
    for (const line of lines) reader.read(line);
    reader.endText();
  }
  return reader.errors;
}
