// The script of profile.html. Every action changes the view, which is then drawn and put in the
// address.
import { percent, type FunctionTotal, type ProfileData } from '../../profile/format.ts';
import { plural } from '../../text.ts';
import { followAddress, readAddress, writeAddress, type Series } from '../shared/address.ts';
import {
  embeddedData,
  isInField,
  isTakenKey,
  partOfPage,
  searchable,
  searchWords,
  setUseful,
} from '../shared/dom.ts';
import { ProfileGraph } from './graph.ts';
import { drawFunctionTable, SORT_KEYS } from './table.ts';
import { fragmentOfProfileView, profileViewOf, type ProfileView } from './view.ts';

const data = embeddedData() as ProfileData;
const search = partOfPage('#search', HTMLInputElement);
const control = (selector: string): HTMLButtonElement => partOfPage(selector, HTMLButtonElement);
const graph = new ProfileGraph(data, (zoom) => change({ zoom }));
let view: ProfileView;

function foundFunctions(): FunctionTotal[] {
  const words = searchWords(view.search);
  return data.functions.filter(({ name }) =>
    words.every((word) => searchable(name).includes(word)),
  );
}

/** Says how much time some functions take together. A sample counts once, however many it has. */
function describeMarked(marked: Set<string>): string {
  const isMarked = (index = -1): boolean => marked.has(data.functions[index]?.name ?? '');
  const shareOf = (isCounted: (frames: number[]) => boolean): string =>
    percent(
      data.stacks.reduce((sum, { frames, count }) => sum + (isCounted(frames) ? count : 0), 0),
      data.samples,
    );
  const own = shareOf((frames) => isMarked(frames.at(-1)));
  const total = shareOf((frames) => frames.some((index) => isMarked(index)));
  return `${plural(marked.size, 'function')} marked: ${own} own, ${total} total`;
}

function draw(): void {
  const found = foundFunctions();
  const chosen = data.functions.filter(({ name }) => name === view.chosen);
  const wanted = chosen.length > 0 ? chosen : view.search.trim() ? found : undefined;
  const marked = wanted && new Set(wanted.map(({ name }) => name));
  if (search.value !== view.search) search.value = view.search;
  control('#callers').ariaPressed = String(view.isBottomUp);
  control('#folded').ariaPressed = String(view.isFolded);
  setUseful(control('#reset'), view.zoom.length > 0);
  partOfPage('#marked', HTMLElement).textContent = marked ? describeMarked(marked) : '';
  drawFunctionTable(found, data.samples, view, (name) => change({ chosen: name }));
  graph.draw(view, marked);
}

function change(fields: Partial<ProfileView>, series?: Series): void {
  view = { ...view, ...fields };
  draw();
  writeAddress(fragmentOfProfileView(view), series);
}

function start(): void {
  partOfPage('#app', HTMLElement).hidden = false;
  const onClick = (selector: string, fields: () => Partial<ProfileView>): void =>
    control(selector).addEventListener('click', () => change(fields()));
  onClick('#callers', () => ({ isBottomUp: !view.isBottomUp, zoom: [] }));
  onClick('#folded', () => ({ isFolded: !view.isFolded, zoom: [] }));
  onClick('#reset', () => ({ zoom: [] }));
  for (const sort of SORT_KEYS) onClick(`#${sort} button`, () => ({ sort }));
  search.addEventListener('input', () => change({ search: search.value, chosen: '' }, 'typing'));
  addEventListener('keydown', (event) => {
    if (isTakenKey(event)) return;
    if (event.key === '/') search.focus();
    else if (event.key === 'Escape' && !isInField(event.target)) change({ zoom: [] });
    else return;
    event.preventDefault();
  });
  addEventListener('resize', draw);
  followAddress(() => {
    view = profileViewOf(readAddress());
    draw();
  });
}

if (data.samples > 0) start();
