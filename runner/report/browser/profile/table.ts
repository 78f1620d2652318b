// Draws the table of functions, which adds up each function's time over all of its callers.
import { percent, type FunctionTotal } from '../../profile/format.ts';
import { button, element, partOfPage, replaceButtons } from '../shared/dom.ts';
import type { ProfileView } from './view.ts';

const MAX_FUNCTIONS = 300;

export const SORT_KEYS = ['self', 'total'] as const;

function shareCell(count: number, samples: number): HTMLElement {
  const share = percent(count, samples);
  const node = element('td', 'share', share);
  node.style.setProperty('--share', share);
  node.title = `${count} of ${samples} samples`;
  return node;
}

export function drawFunctionTable(
  found: FunctionTotal[],
  samples: number,
  { sort, chosen }: ProfileView,
  choose: (name: string) => void,
): void {
  const shown = found.toSorted((a, b) => b[sort] - a[sort]).slice(0, MAX_FUNCTIONS);
  const rows = shown.map(({ name, self, total }) => {
    const node = button('', () => choose(name === chosen ? '' : name), name);
    node.value = node.title = name;
    node.ariaPressed = String(name === chosen);
    return element(
      'tr',
      '',
      shareCell(self, samples),
      shareCell(total, samples),
      element('td', '', node),
    );
  });
  replaceButtons(partOfPage('#functions tbody', HTMLElement), rows);
  for (const key of SORT_KEYS)
    partOfPage(`#${key}`, HTMLElement).ariaSort = key === sort ? 'descending' : null;
  const more = found.length - shown.length;
  partOfPage('#functions p', HTMLElement).textContent =
    found.length === 0 ? 'No function matches.' : more > 0 ? `Search to find ${more} more.` : '';
}
