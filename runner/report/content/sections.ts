import {
  isProblem,
  type Excerpt,
  type InnerTest,
  type PairFile,
  type Result,
} from '../../model/result.ts';
import { clip, duration, indent, plural, shorten, type Limit } from '../text.ts';
import { innerCountsOf } from './inner-tests.ts';
import { drawStack, threadTitle, type ShowPath } from './stacks.ts';
import { needsAttention } from './table.ts';

/** One part of a result's details. Its text is unescaped, so each reporter must escape it. */
export interface Section {
  /** A `source` is a few lines of a file, and a `file` is all of one. */
  kind: 'source' | 'file' | 'diff' | 'stack' | 'tests' | 'output' | 'note' | 'rerun';
  title: string;
  text: string;
  /** In a `source` or `file` section, the index of the line to blame. */
  blamed?: number;
}

export interface SectionStyle {
  /** The size limit for each diff, log and output stream, and for each stack that is not folded. */
  limit: Limit;
  showPath?: ShowPath;
  /** Whether to collapse repeating frames, and threads that have the same stack. */
  folds?: boolean;
  /** Lines that say how the case did on other variants. */
  context?: string[];
  commands?: boolean;
  /** Whether to list every inner test, and not only those that went wrong. */
  allTests?: boolean;
  /** Whether to show the files of an `abi` finding, and not only name them. */
  wholePair?: boolean;
}

const MAX_SOURCE_LINE = 240;
const MAX_WAY = 500;

const asIs: ShowPath = (file) => file;

function numbered(lines: Excerpt['lines'], longest: number): string {
  const width = String(lines.at(-1)?.number).length;
  return lines
    .map(({ number, text }) =>
      `${String(number).padStart(width)} | ${shorten(text, longest)}`.trimEnd(),
    )
    .join('\n');
}

function sourceSection({ file, line, lines }: Excerpt, showPath: ShowPath): Section {
  const blamed = lines.findIndex(({ number }) => number === line);
  const text = numbered(lines, MAX_SOURCE_LINE);
  return { kind: 'source', title: `${showPath(file)}:${line}`, text, blamed };
}

const pairTitle = ({ role, compiler, file }: PairFile, showPath: ShowPath): string =>
  `${role ? `${role}, ` : ''}compiled with ${compiler}: ${showPath(file)}`;

function wholeFileSection(half: PairFile, { location }: Result, showPath: ShowPath): Section {
  const lines = half.text
    .trimEnd()
    .split('\n')
    .map((text, index) => ({ number: index + 1, text }));
  const line = location?.file === half.file ? location.line : undefined;
  const title = pairTitle(half, showPath) + (line ? `:${line}` : '');
  return { kind: 'file', title, text: numbered(lines, Infinity), blamed: line && line - 1 };
}

/** The caller comes first, whichever compiler had it. */
function pairSections(result: Result, { showPath = asIs, wholePair }: SectionStyle): Section[] {
  const calls = ({ role }: PairFile): number => Number(role?.startsWith('caller') ?? false);
  return (result.pair ?? [])
    .toSorted((a, b) => calls(b) - calls(a))
    .map((half) =>
      wholePair ? wholeFileSection(half, result, showPath) : note(pairTitle(half, showPath)),
    );
}

function sourceSections(
  { excerpts, location, pair }: Result,
  { showPath = asIs, wholePair }: SectionStyle,
): Section[] {
  if (wholePair && pair?.some(({ file }) => file === location?.file)) return [];
  const shown = excerpts?.length ? excerpts : location ? [{ ...location, lines: [] }] : [];
  const sections = shown.map((excerpt) => sourceSection(excerpt, showPath));
  if (sections.length < 2) return sections;
  return [note(`any of these ${sections.length} lines could be the one:`), ...sections];
}

function stackSections(
  result: Result,
  { showPath = asIs, folds = false, limit }: SectionStyle,
): Section[] {
  const firstWith = new Map<string, number>();
  return result.threads.map((thread, index) => {
    const title = threadTitle(thread, index === 0 && result.status === 'crash');
    const text = drawStack(thread, showPath, folds);
    const twin = folds ? firstWith.get(text) : undefined;
    if (twin !== undefined) return note(`${title}: the same stack as thread ${twin}`);
    firstWith.set(text, thread.id);
    return { kind: 'stack', title, text: folds ? text : clip(text, limit) };
  });
}

function drawInnerTest(test: InnerTest, showPath: ShowPath, messageLimit: Limit): string {
  const { status, name, message, location, durationMs } = test;
  const place = location && `${showPath(location.file)}:${location.line}`;
  const facts = [
    status.toUpperCase().padEnd(5),
    name.replaceAll('\n', '\\n'),
    place,
    durationMs && duration(durationMs),
  ];
  const line = facts.filter(Boolean).join('  ');
  return message ? `${line}\n${indent(clip(message, messageLimit))}` : line;
}

/** Lists as many inner tests as fit, starting with those that went wrong. */
function innerTestSections(
  result: Result,
  { showPath = asIs, limit, allTests }: SectionStyle,
): Section[] {
  const { tests = [] } = result;
  const title = innerCountsOf(result);
  const others = allTests ? tests.filter((test) => !needsAttention(test)) : [];
  const wanted = [...tests.filter(needsAttention), ...others];
  if (!title) return [];
  if (wanted.length === 0) return [note(title)];
  const messageLimit = { ...limit, chars: limit.chars / 4, lines: limit.lines && limit.lines / 2 };
  const drawn: string[] = [];
  let [chars, lines] = [limit.chars, 2 * (limit.lines ?? Infinity)];
  for (const test of wanted) {
    if (chars <= 0 || lines <= 0) break;
    const text = drawInnerTest(test, showPath, messageLimit);
    drawn.push(text);
    chars -= text.length;
    lines -= text.split('\n').length;
  }
  const more = wanted.length - drawn.length;
  if (more > 0)
    drawn.push(`... and ${plural(more, 'more test')}${limit.rest ? ` in ${limit.rest}` : ''}`);
  return [{ kind: 'tests', title, text: drawn.join('\n') }];
}

const note = (text: string): Section => ({ kind: 'note', title: '', text });

/** Returns the details of a result, beyond its one-line summary, in reading order. */
export function sectionsOf(result: Result, style: SectionStyle): Section[] {
  const log = (kind: Section['kind'], title: string, text?: string): Section | undefined =>
    text ? { kind, title, text: clip(text.replace(/\n$/, ''), style.limit) } : undefined;
  const { showPath = asIs, context = [] } = style;
  const { stackNote, knownWays = [], hint, memory, attempts, updated, rerun } = result;
  return [
    ...sourceSections(result, style),
    ...pairSections(result, style),
    ...innerTestSections(result, style),
    log('output', 'compiler and linker', result.diagnostics),
    log('diff', 'difference from the expected output', result.diff),
    ...stackSections(result, style),
    stackNote ? note(`stacks: ${stackNote}`) : undefined,
    log('output', 'standard output', result.stdout),
    log('output', 'standard error', result.stderr),
    log('output', 'system calls', result.strace),
    ...knownWays.map((way) => note(`known to fail in another way: ${shorten(way, MAX_WAY)}`)),
    style.commands && memory
      ? note(`takes ${memory.flash} bytes of flash and ${memory.ram} of RAM`)
      : undefined,
    attempts ? note(`ran ${attempts} times`) : undefined,
    updated ? note(`updated ${showPath(updated)}`) : undefined,
    hint ? note(`hint: ${hint}`) : undefined,
    ...context.map(note),
    rerun ? { kind: 'rerun' as const, title: 'rerun', text: rerun } : undefined,
    style.commands ? log('output', 'commands', result.commands?.join('\n')) : undefined,
  ].filter((section) => section !== undefined);
}

type Paint = (section: Section) => { title: string; text: string };

/** Joins sections into text. `paint` escapes and colours the title and text of each. */
export function layOut(sections: Section[], paint: Paint = (section) => section): string {
  const drawn = sections.map((section) => {
    const { title, text } = paint(section);
    if (section.kind === 'note') return text;
    if (section.kind === 'rerun') return `${title}: ${text}`;
    if (section.kind === 'source') return section.text ? `${title}\n${text}` : title;
    return `${title}:\n${indent(text)}`;
  });
  return drawn.join('\n');
}

const MAX_TEXT = 500_000;
const MIN_TEXT = 200;
const BUDGETS = { problems: 8_000_000, others: 1_000_000 };

/**
 * Divides a report file's size budget among its results, so that the file can still be opened when
 * many cases print huge amounts of output.
 */
export function limitsFor(results: Result[]): (result: Result) => Limit {
  const texts = { problems: 0, others: 0 };
  const classOf = (result: Result): keyof typeof texts =>
    isProblem(result.status) ? 'problems' : 'others';
  for (const result of results) {
    const { diagnostics, diff, stdout, stderr, strace, threads } = result;
    texts[classOf(result)] += threads.length + Number(result.tests !== undefined);
    for (const text of [diagnostics, diff, stdout, stderr, strace]) {
      if (text && text.length > MIN_TEXT) texts[classOf(result)]++;
    }
  }
  return (result) => {
    const share = BUDGETS[classOf(result)] / texts[classOf(result)];
    return { chars: Math.min(MAX_TEXT, Math.max(MIN_TEXT, share)), rest: 'results.json' };
  };
}
