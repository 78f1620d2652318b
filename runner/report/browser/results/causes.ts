// Draws the list of causes. Choosing one narrows the page to its results.
import type { PageCause } from '../../page/format.ts';
import { plural } from '../../text.ts';
import { button, element, partOfPage, replaceButtons } from '../shared/dom.ts';
import { statusMark } from './mark.ts';
import type { CauseMatches, Matches } from './matches.ts';
import { toggleButton } from './overview.ts';
import { pageRun, tupleNames } from './run.ts';

const CAUSES_AT_ONCE = 50;
const MAX_NAMED_TUPLES = 6;

const panel = partOfPage('#causes', HTMLDetailsElement);
const list = partOfPage('#causes > div', HTMLElement);

let mostShown = CAUSES_AT_ONCE;

function whereOf(tuples: Set<string>): string {
  if (tuples.size === tupleNames.length && tuples.size > 1) return 'on every tuple';
  if (tuples.size > MAX_NAMED_TUPLES) return `on ${tuples.size} of ${tupleNames.length} tuples`;
  return `on ${tupleNames.filter((tuple) => tuples.has(tuple)).join(', ')}`;
}

function contentOf(cause: PageCause, { results, cases, tuples }: CauseMatches): HTMLElement[] {
  const [firstCase = ''] = cases;
  const { status, message, place, pattern } = cause;
  // A place in the case's own file already names the case.
  const name = cases.size === 1 && !place?.includes(firstCase) && firstCase;
  const isTelling = pattern?.startsWith('fails only');
  const facts = [name, place, isTelling ? pattern : whereOf(tuples)].filter(Boolean).join(' · ');
  const count = [cases.size > 1 && `${cases.size} cases`, plural(results, 'result')];
  const parts = [element('b', '', message || status), element('span', 'quiet', facts)];
  for (const part of parts) part.title = part.textContent;
  return [
    statusMark(status, true),
    ...parts,
    element('span', 'size', count.filter(Boolean).join(', ')),
  ];
}

/** `choose` gets a cause's id, or an empty text when the chosen cause is let go. */
export function drawCauses(chosenId: string, matches: Matches, choose: (id: string) => void): void {
  const matching = pageRun.causes.flatMap((cause, index) => {
    const own = matches.byCause.get(index);
    return own ? [{ cause, own }] : [];
  });
  const shown = matching.filter(({ cause }, index) => index < mostShown || cause.id === chosenId);
  const buttons = shown.map(({ cause, own }) => {
    const isOn = cause.id === chosenId;
    const node = button('cause', () => choose(isOn ? '' : cause.id), ...contentOf(cause, own));
    return toggleButton(node, cause.id, isOn);
  });
  const left = matching.length - shown.length;
  const showMore = (): void => {
    mostShown *= 2;
    drawCauses(chosenId, matches, choose);
  };
  if (left > 0) buttons.push(button('more', showMore, `Show more of the other ${left}`));
  // The whole run decides the panel's height, so that no filter moves the grid below it.
  panel.hidden = pageRun.causes.length === 0;
  panel.style.setProperty('--causes', String(pageRun.causes.length));
  partOfPage('#causes summary', HTMLElement).textContent = plural(matching.length, 'cause');
  const none = element('p', 'quiet', 'No cause matches the filters.');
  replaceButtons(list, buttons.length > 0 ? buttons : [none]);
}

/** Scrolls the list, but never the page, to the chosen cause. */
export function revealChosenCause(): void {
  const chosen = list.querySelector('[aria-pressed=true]')?.getBoundingClientRect();
  if (!chosen) return;
  const { top, bottom } = list.getBoundingClientRect();
  if (chosen.top < top || chosen.bottom > bottom) list.scrollTop += chosen.top - top;
}
