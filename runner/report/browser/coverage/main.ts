// The script of the coverage page. Every action changes the view, which is then drawn and put in the
// address.
import type { CoveragePageData, PageFile } from '../../coverage/format.ts';
import { plural } from '../../text.ts';
import { followAddress, readAddress, writeAddress, type Series } from '../shared/address.ts';
import { embeddedData, isInField, isTakenKey, partOfPage, setUseful } from '../shared/dom.ts';
import { filesMatching, fileTable, MOST_ROWS } from './files.ts';
import { gapsIn, shownLinesOf, sourceTable } from './source.ts';
import { coverageViewOf, fragmentOfCoverageView, type CoverageView } from './view.ts';

const data = embeddedData() as CoveragePageData;
const part = (selector: string): HTMLElement => partOfPage(selector, HTMLElement);
const search = partOfPage('#search', HTMLInputElement);
const tupleChoice = partOfPage('#tuple', HTMLSelectElement);
const content = part('#content');
let view = coverageViewOf(new URLSearchParams());
let gaps: number[] = [];
/** A step to another line of the same source needs no new table. */
let drawnSource = '';

const links = (): HTMLAnchorElement[] => [...content.querySelectorAll('a')];

function say(notice: string): void {
  Object.assign(part('#notice'), { textContent: notice, hidden: !notice });
}

function drawList(lastFile: string): void {
  const focused = document.activeElement;
  const sortedBy = focused instanceof HTMLButtonElement ? focused.value : '';
  const count = filesMatching(data, view.search).length;
  const cut = count > MOST_ROWS ? `, of which ${MOST_ROWS} are shown` : '';
  part('#count').textContent = plural(count, 'file') + cut;
  content.replaceChildren(fileTable(data, view, (sort) => change({ sort })));
  drawnSource = '';
  const sorter = [...content.querySelectorAll('button')].find(({ value }) => value === sortedBy);
  (sorter ?? links().find(({ textContent }) => textContent === lastFile))?.focus();
}

function drawFile(file: PageFile): void {
  const wanted = fragmentOfCoverageView({ ...view, line: 0 });
  if (wanted !== drawnSource) {
    const lines = shownLinesOf(file, data.tuples, view.tuple);
    gaps = gapsIn(lines);
    content.replaceChildren(sourceTable(file, lines, view));
    drawnSource = wanted;
  }
  part('#path').textContent = file.path;
  const list = fragmentOfCoverageView({ ...view, file: '', line: 0 });
  partOfPage('#back', HTMLAnchorElement).href = list;
  for (const id of ['#previous', '#next'])
    setUseful(partOfPage(id, HTMLButtonElement), gaps.length > 0);
  content.querySelector('[aria-current]')?.removeAttribute('aria-current');
  const link = links()[view.line - 1];
  const row = link?.closest('tr');
  if (row) row.ariaCurrent = 'true';
  else if (view.line > 0) say(`${file.path} has no line ${view.line}.`);
  if (!part('#file-controls').querySelector('button:focus, select:focus'))
    (link ?? content).focus({ preventScroll: true });
  const { top = 0, bottom = 0 } = row?.getBoundingClientRect() ?? {};
  const frame = content.getBoundingClientRect();
  const isInSight = top >= frame.top && bottom <= Math.min(frame.bottom, innerHeight);
  if (!isInSight) row?.scrollIntoView({ block: 'center' });
}

function show(next: CoverageView): void {
  const last = view;
  const file = data.files.find(({ path }) => path === next.file);
  const tuple = data.tuples.includes(next.tuple) ? next.tuple : '';
  view = { ...next, file: file?.path ?? '', tuple };
  const lacking = next.file && !file ? next.file : tuple === next.tuple ? '' : next.tuple;
  say(lacking && `This run has no coverage of ${lacking}.`);
  if (search.value !== view.search) search.value = view.search;
  tupleChoice.value = view.tuple;
  part('#list-controls').hidden = file !== undefined;
  part('#file-controls').hidden = file === undefined;
  if (view.file !== last.file) content.scrollTo(0, 0);
  if (file) drawFile(file);
  else drawList(last.file);
  if (lacking) part('#notice').scrollIntoView({ block: 'nearest' });
}

function change(changes: Partial<CoverageView>, series?: Series): void {
  show({ ...view, ...changes });
  writeAddress(fragmentOfCoverageView(view), series);
}

function goToGap(step: 1 | -1): void {
  const ordered = step > 0 ? gaps : gaps.toReversed();
  const line = ordered.find((gap) => step * (gap - view.line) > 0) ?? ordered[0];
  if (view.file && line !== undefined) change({ line }, 'moving');
}

function move(step: 1 | -1): void {
  const all = links();
  const within = (at: number): number => Math.max(0, Math.min(all.length - 1, at + step));
  if (view.file) change({ line: within(view.line - 1) + 1 }, 'moving');
  else all[within(all.findIndex((link) => link === document.activeElement))]?.focus();
}

const closeFile = (): void => change({ file: '', line: 0 });

const KEYS: Record<string, () => void> = {
  '/'() {
    closeFile();
    search.select();
  },
  n: () => goToGap(1),
  p: () => goToGap(-1),
  ArrowDown: () => move(1),
  ArrowUp: () => move(-1),
  Escape: () => (view.file ? closeFile() : change({ search: '' })),
};

addEventListener('keydown', (event) => {
  const { key, target } = event;
  if (key === 'Enter' && target === search) return links()[0]?.click();
  const isSelects = key.startsWith('Arrow') && target !== search && isInField(target);
  const action = Object.hasOwn(KEYS, key) && !isTakenKey(event) && !isSelects && KEYS[key];
  if (!action) return;
  event.preventDefault();
  action();
});
search.addEventListener('input', () => change({ search: search.value }, 'typing'));
tupleChoice.addEventListener('change', () => change({ tuple: tupleChoice.value }));
part('#next').addEventListener('click', () => goToGap(1));
part('#previous').addEventListener('click', () => goToGap(-1));

tupleChoice.append(new Option('All tuples', ''), ...data.tuples.map((one) => new Option(one, one)));
tupleChoice.hidden = data.tuples.length < 2;
part('#app').hidden = false;
followAddress(() => show(coverageViewOf(readAddress())));
