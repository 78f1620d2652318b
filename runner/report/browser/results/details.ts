// Draws everything that is known of the open result.
import { isProblem, STATUSES } from '../../../model/result.ts';
import type { PageSection } from '../../page/format.ts';
import { duration } from '../../text.ts';
import { button, element, partOfPage } from '../shared/dom.ts';
import { statusMark } from './mark.ts';
import { absenceIn, columnNames, pageRun, programRowOf, resultAt, type GridCell } from './run.ts';

export const detailsPanel = partOfPage('#details', HTMLElement);

const notice = partOfPage('#notice', HTMLElement);
const content = element('div', 'content');
// The notice is about the open result, so it stands above it, where it moves none of the lists.
detailsPanel.append(notice, content);

/** An empty text takes the notice away. */
export function drawNotice(text: string): void {
  notice.textContent = text;
  notice.hidden = !text;
}

const DIFF_CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'quiet' };
const PROBLEM_WORDS = STATUSES.filter(isProblem).map((status) => `${status.toUpperCase()} `);

function lineClass({ kind, blamed }: PageSection, line: string, index: number): string {
  if (kind === 'source') return index === blamed ? 'blamed' : 'quiet';
  if (kind === 'file') return index === blamed ? 'blamed' : '';
  if (kind === 'tests') return PROBLEM_WORDS.some((word) => line.startsWith(word)) ? 'blamed' : '';
  if (kind === 'stack') return line.startsWith('...') ? 'quiet' : '';
  return DIFF_CLASSES[line.charAt(0)] ?? '';
}

/** The clipboard API is missing where a CI service serves the page over plain HTTP, so this is older. */
function copyButton(label: string, text: string): HTMLElement {
  const node = button('', copy, label);
  function copy(): void {
    const field = element('textarea', 'offscreen', text);
    document.body.append(field);
    field.select();
    node.textContent = document.execCommand('copy') ? 'Copied' : 'Cannot copy';
    field.remove();
    node.focus({ preventScroll: true });
  }
  return node;
}

function drawSection(section: PageSection): HTMLElement {
  const { kind, title, text } = section;
  if (kind === 'note' || kind === 'passes') return element('p', 'note', text);
  const pre = element('pre', kind);
  if (kind === 'output' || kind === 'rerun' || kind === 'commands') pre.append(text);
  else {
    for (const [index, line] of text.split('\n').entries())
      pre.append(element('span', lineClass(section, line, index), `${line}\n`));
  }
  if (kind === 'commands') return element('details', '', element('summary', '', title), pre);
  const heading = element('h3', '', title, kind === 'rerun' && copyButton('Copy', text));
  return element('div', '', heading, text && pre);
}

/** `link` is the address of this view, and `leave` takes the reader back to the grid. */
export function drawDetails(cell: GridCell | undefined, link: string, leave: () => void): void {
  detailsPanel.scrollTop = 0;
  if (content.contains(document.activeElement)) detailsPanel.focus({ preventScroll: true });
  if (!cell) return content.replaceChildren(element('p', 'quiet', 'No result to show.'));
  const { row, column } = cell;
  const result = resultAt(row, column);
  const time = row.times?.[column];
  const facts = [programRowOf(row)?.name, columnNames[column], time && duration(time)];
  const sections = (result?.sections ?? []).flatMap((index) => pageRun.sections[index] ?? []);
  content.replaceChildren(
    element(
      'div',
      'heading',
      element('h2', '', row.name),
      button('leave', leave, '↑ List'),
      copyButton('Copy link', link),
    ),
    element(
      'p',
      'facts',
      result && statusMark(result.status, result.cause !== undefined),
      element('b', '', result?.status ?? absenceIn(row)),
      element('span', 'quiet', facts.filter(Boolean).join(' · ')),
    ),
    ...(result?.message ? [element('p', 'message', result.message)] : []),
    ...sections.map(drawSection),
  );
}
