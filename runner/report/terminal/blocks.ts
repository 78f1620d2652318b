import { isPass, STATUSES, type Result } from '../../model/result.ts';
import { failuresOf } from '../content/failures.ts';
import { innerCountsOf } from '../content/inner-tests.ts';
import { layOut, sectionsOf, type Section, type SectionStyle } from '../content/sections.ts';
import type { ShowPath } from '../content/stacks.ts';
import { needsExplaining, suiteName, type Table } from '../content/table.ts';
import { duration, indent, plural, printable, printableLine, shorten } from '../text.ts';
import { colour, colourOf } from './screen.ts';

export interface View {
  showPath: ShowPath;
  /** The path of `index.html`, unless it could not be written. */
  page: string | undefined;
  verbose: boolean;
}

const MAX_MESSAGE = 400;
const MAX_BLOCKS = 50;
const STATUS_WIDTH = 'TIMEOUT'.length;

/**
 * Draws a line such as `FAIL  rv64 O2  cases/a  check 3`. Given `suiteWidth`, it pads the columns
 * to line up with other results.
 */
export function resultLine(result: Result, suiteWidth = 0): string {
  const { status, message, durationMs } = result;
  const facts = [durationMs > 0 && duration(durationMs), innerCountsOf(result)].filter(Boolean);
  const time = !message && isPass(status) ? colour.dim(facts.join('  ')) : '';
  return [
    colourOf(status)(status.toUpperCase().padEnd(suiteWidth && STATUS_WIDTH)),
    printableLine(suiteName(result)).padEnd(suiteWidth),
    printableLine(result.case),
    time || printableLine(shorten(message, MAX_MESSAGE)),
  ]
    .join('  ')
    .trimEnd();
}

function paintInnerTest(line: string): string {
  const status = STATUSES.find((one) => line.startsWith(`${one.toUpperCase()} `));
  return status ? colourOf(status)(status.toUpperCase()) + line.slice(status.length) : line;
}

function paintLine(line: string, index: number, { kind, blamed }: Section): string {
  if (kind === 'source') return index === blamed ? colour.bold(line) : colour.dim(line);
  if (kind === 'stack' && line.startsWith('...')) return colour.dim(line);
  if (kind === 'tests') return paintInnerTest(line);
  if (kind !== 'diff') return line;
  if (line.startsWith('@@')) return colour.cyan(line);
  return line.startsWith('+') ? colour.green(line) : line.startsWith('-') ? colour.red(line) : line;
}

function paint(section: Section): { title: string; text: string } {
  const lines = printable(section.text).split('\n');
  return {
    title: (section.kind === 'source' ? colour.cyan : colour.dim)(printableLine(section.title)),
    text: lines.map((line, index) => paintLine(line, index, section)).join('\n'),
  };
}

const block = (result: Result, sections: Section[]): string =>
  [resultLine(result), indent(layOut(sections, paint))].filter(Boolean).join('\n');

const WHOLE = { chars: Infinity };

function styleOf({ showPath, page, verbose }: View): SectionStyle {
  const limit = verbose ? WHOLE : { chars: 4000, lines: 30, rest: page };
  return { showPath, limit, folds: true, commands: verbose, allTests: verbose };
}

/**
 * Draws the details that the user asked for: system calls, and with `--verbose` the results that
 * did not go wrong.
 */
function requestedBlocks({ rows }: Table, view: View): string[] {
  return rows
    .flatMap((row) => row.results)
    .flatMap((result) => {
      const isShown = view.verbose && !needsExplaining(result);
      if (!isShown && !result.strace) return [];
      const sections = sectionsOf(result, { ...styleOf(view), limit: WHOLE }).filter(
        ({ title }) => isShown || title === 'system calls',
      );
      return sections.length > 0 ? [block(result, sections)] : [];
    });
}

/**
 * Draws a block of details for each cause of failure, or with `--verbose` for each case. Failures
 * go last, near the prompt.
 */
export function drawBlocks(table: Table, view: View): string[] {
  const causes = failuresOf(table);
  const failures = view.verbose ? causes.flatMap((cause) => cause.byCase) : causes;
  const shown = view.verbose ? failures : failures.slice(0, MAX_BLOCKS);
  const blocks = shown.map(({ result, context }) => {
    // The diff already holds the output, and the system calls have their own block.
    const stdout = result.diff && !view.verbose ? undefined : result.stdout;
    return block(
      result,
      sectionsOf({ ...result, stdout, strace: undefined }, { ...styleOf(view), context }),
    );
  });
  const more = failures.length - shown.length;
  const where = view.page ? `see ${printableLine(view.page)}, or ` : '';
  if (more > 0) blocks.push(`... and ${plural(more, 'more failure')}: ${where}use --verbose`);
  return [...requestedBlocks(table, view), ...blocks];
}
