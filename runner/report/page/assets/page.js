// The script of index.html. Its data comes from ../data.ts, and reaches the page only as text.
// It runs in the browser, outside tsconfig.json, so the linter has no types for it.
/* oxlint-disable typescript/no-unsafe-assignment, typescript/no-unsafe-member-access */
/* oxlint-disable typescript/no-unsafe-argument, typescript/no-unsafe-return */
const $ = (id) => document.getElementById(id);
const { legend, suites, rows } = JSON.parse($('data').textContent);
const [head, body] = $('grid').children;

/** Rows are drawn as they are reached, about this many cells at a time. */
const CELLS_AT_ONCE = 1200;
const PAGE_ROWS = 15;

/** What the filters leave, and the chosen cell as indexes into that. */
const view = { rows: [], columns: [], y: 0, x: 0 };

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

const suiteName = (column) => `${suites[column].tuple} ${suites[column].variant}`;
const markOf = (status) => element('span', `mark ${status}`, legend[status].mark);
const isInner = (row) => row.program !== undefined;
const absenceIn = (row) => (isInner(row) ? 'not reported' : 'not run');
const cellAt = (y, x) => view.rows[y]?.cells[view.columns[x]];
const nodeAt = (y, x) => body.rows[y]?.cells[x + 1];

function drawHead() {
  const corner = element('th', '', 'Case');
  corner.rowSpan = 2;
  const [tuples, variants] = [element('tr', '', corner), element('tr', '')];
  view.columns.forEach((column, x) => {
    if (startsTuple(x)) tuples.append(element('th', 'first', suites[column].tuple));
    else tuples.lastChild.colSpan++;
    // A variant's parts go one under another, to keep its column narrow.
    const name = suites[column].variant.replaceAll('+', '\n');
    variants.append(element('th', startsTuple(x) ? 'first' : '', name));
  });
  head.replaceChildren(tuples, variants);
}

const startsTuple = (x) => suites[view.columns[x]].tuple !== suites[view.columns[x - 1]]?.tuple;

function drawRow(row) {
  const name = element('th', '', element('span', 'name', row.case));
  name.scope = 'row';
  if (row.pattern) name.append(element('span', 'pattern', row.pattern));
  const cells = view.columns.map((column, x) => {
    const status = row.cells[column]?.status;
    const node = element('td', startsTuple(x) ? 'first' : '', status ? markOf(status) : '');
    node.title = node.ariaLabel = `${suiteName(column)}: ${status ?? absenceIn(row)}`;
    return node;
  });
  return element('tr', isInner(row) ? 'inner' : '', name, ...cells);
}

function drawRowsThrough(y) {
  if (y < body.rows.length) return;
  const end = y + Math.ceil(CELLS_AT_ONCE / Math.max(4, view.columns.length));
  const drawn = document.createDocumentFragment();
  for (const row of view.rows.slice(body.rows.length, end)) drawn.append(drawRow(row));
  body.append(drawn);
}

function lineClass({ kind, blamed }, line, index) {
  if (kind === 'source') return index === blamed ? 'blamed' : 'quiet';
  if (kind === 'tests')
    return legend[line.split(' ', 1)[0].toLowerCase()]?.isProblem ? 'blamed' : '';
  if (kind === 'stack') return line.startsWith('...') ? 'quiet' : '';
  return { '+': 'added', '-': 'removed', '@': 'quiet' }[line[0]];
}

function copyButton(pre) {
  const button = element('button', '', 'Copy');
  button.addEventListener('click', () => {
    getSelection().selectAllChildren(pre);
    // The clipboard API is missing where a CI service serves the page over plain HTTP.
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  });
  return button;
}

function drawSection(section) {
  const { kind, title, text } = section;
  if (kind === 'note') return element('p', 'note', text);
  const pre = element('pre', kind);
  if (kind === 'output' || kind === 'rerun') pre.append(text);
  else {
    for (const [index, line] of text.split('\n').entries()) {
      pre.append(element('span', lineClass(section, line, index), `${line}\n`));
    }
  }
  const heading = element('h3', '', title);
  if (kind === 'rerun') heading.append(copyButton(pre));
  if (title === 'commands') return element('details', '', element('summary', '', title), pre);
  return element('div', '', heading, text ? pre : '');
}

function drawDetails() {
  const [row, cell] = [view.rows[view.y], cellAt(view.y, view.x)];
  if (!row) return $('details').replaceChildren();
  const status = cell ? [markOf(cell.status), element('b', '', cell.status)] : [absenceIn(row)];
  const facts = [row.program, suiteName(view.columns[view.x]), cell?.time]
    .filter(Boolean)
    .join(' · ');
  $('details').replaceChildren(
    element('h2', '', row.case),
    element('p', 'facts', ...status, element('span', 'quiet', facts)),
    cell?.message ? element('p', 'message', cell.message) : '',
    ...(cell?.sections ?? []).map(drawSection),
  );
  $('details').scrollTop = 0;
}

function choose(y, x, takesFocus) {
  const clamp = (index, list) => Math.max(0, Math.min(index, list.length - 1));
  const before = nodeAt(view.y, view.x);
  before?.removeAttribute('tabindex');
  before?.removeAttribute('aria-selected');
  view.y = clamp(y, view.rows);
  view.x = clamp(x, view.columns);
  drawRowsThrough(view.y + 1);
  drawDetails();
  const node = nodeAt(view.y, view.x);
  if (!node) return;
  node.tabIndex = 0;
  node.ariaSelected = 'true';
  // The names stay in place as the grid scrolls, and must not cover the cell.
  $('scroller').style.scrollPaddingLeft = `${node.parentNode.firstChild.offsetWidth}px`;
  node.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  if (takesFocus) node.focus({ preventScroll: true });
}

/** The first cell from `start` on, in reading order or against it, that `wanted` accepts. */
function seek(start, step, wanted) {
  const width = view.columns.length;
  for (let index = start; index >= 0 && index < view.rows.length * width; index += step) {
    const [y, x] = [Math.floor(index / width), index % width];
    if (wanted(view.rows[y], view.columns[x])) return [y, x];
  }
  return undefined;
}

const isProblem = (row, column) => legend[row.cells[column]?.status]?.isProblem;

function textOf(row, column) {
  const cell = row.cells[column];
  const sections = (cell.sections ?? []).filter(
    ({ kind, title }) => kind !== 'note' && title !== 'commands',
  );
  const parts = [
    row.case,
    row.program,
    suiteName(column),
    cell.status,
    cell.message,
    ...sections.map(({ text }) => text),
  ];
  return parts.join('\n').toLowerCase();
}

function filter() {
  const words = $('search').value.toLowerCase().split(/\s+/).filter(Boolean);
  const statuses = [...$('statuses').querySelectorAll('[aria-pressed=true]')].map(
    ({ value }) => value,
  );
  const matches = (row, column) => {
    const cell = row.cells[column];
    if (!cell || (statuses.length > 0 && !statuses.includes(cell.status))) return false;
    return words.every((word) => (cell.text ??= textOf(row, column)).includes(word));
  };
  view.columns = [...suites.keys()].filter((column) =>
    ['tuple', 'variant'].every((name) => ['', suites[column][name]].includes($(name).value)),
  );
  const matching = new Set(
    rows.filter((row) => view.columns.some((column) => matches(row, column))),
  );
  // An inner test is never shown without its program.
  const programs = new Set([...matching].map((row) => row.program));
  view.rows = rows.filter((row) => matching.has(row) || (!isInner(row) && programs.has(row.case)));
  drawHead();
  body.replaceChildren();
  $('scroller').scrollTop = 0;
  const [y, x] = seek(0, 1, (row, column) => isProblem(row, column) && matches(row, column)) ??
    seek(0, 1, matches) ?? [0, 0];
  choose(y, x, false);
  const [total, left] = [rows, view.rows].map((some) => some.filter((row) => !isInner(row)).length);
  const cases = `${total} case${total === 1 ? '' : 's'}`;
  const shown = left === total ? cases : `${left} of ${cases} match`;
  $('count').textContent = rows.length > 0 ? shown : 'This run has no results.';
}

function targetOf({ key, ctrlKey }) {
  const { y, x } = view;
  const here = y * view.columns.length + x;
  return {
    ArrowUp: [y - 1, x],
    ArrowDown: [y + 1, x],
    ArrowLeft: [y, x - 1],
    ArrowRight: [y, x + 1],
    PageUp: [y - PAGE_ROWS, x],
    PageDown: [y + PAGE_ROWS, x],
    Home: [ctrlKey ? 0 : y, 0],
    End: [ctrlKey ? Infinity : y, Infinity],
    n: key === 'n' && seek(here + 1, 1, isProblem),
    p: key === 'p' && seek(here - 1, -1, isProblem),
  }[key];
}

function onKey(event) {
  const { key, target } = event;
  const inGrid = body.contains(target);
  const inField = target.matches('input, select');
  const isLetter = key.length === 1;
  if (event.altKey || event.metaKey || (isLetter && (event.ctrlKey || inField))) return;
  const next = (inGrid || isLetter) && targetOf(event);
  if (next) choose(...next, true);
  else if (key === '/') $('search').focus();
  else if (key === 'Enter' && inGrid) $('details').focus();
  else if (key === 'Enter' ? target === $('search') : key === 'Escape' && !inField)
    choose(view.y, view.x, true);
  else return;
  event.preventDefault();
}

document.addEventListener('keydown', onKey);
body.addEventListener('click', ({ target }) => {
  const node = target.closest('td, th');
  if (!node) return;
  const y = node.parentNode.sectionRowIndex;
  const problem = view.columns.findIndex((column) => isProblem(view.rows[y], column));
  choose(y, node.cellIndex > 0 ? node.cellIndex - 1 : problem, true);
});
$('statuses').addEventListener('click', ({ target }) => {
  const button = target.closest('button');
  if (!button) return;
  button.ariaPressed = String(button.ariaPressed !== 'true');
  filter();
});
$('filters').addEventListener('input', filter);
$('scroller').addEventListener('scroll', ({ target }) => {
  if (target.scrollTop + 2 * target.clientHeight > target.scrollHeight)
    drawRowsThrough(body.rows.length);
});
filter();
