import { groupBy, unique } from '../../model/collections.ts';
import { percentOf } from '../../model/coverage.ts';
import type { Report, VariantInfo } from '../../model/report.ts';
import { countsOf, countWords, tally, totalsLine } from '../content/counts.ts';
import { failuresOf } from '../content/failures.ts';
import { caveatsOf, headlineOf, omissionsOf, runProblemsOf } from '../content/headline.ts';
import { describePlaces } from '../content/places.ts';
import type { Table } from '../content/table.ts';
import { COVERAGE_FILES, COVERAGE_FOLDER } from '../folder/names.ts';
import { duration, escapeHtml, plural } from '../text.ts';
import { pageData } from './data.ts';
import { offlineDocument } from './document.ts';

function dropDown(name: 'tuple' | 'variant', suites: VariantInfo[]): string {
  const values = unique(suites.map((suite) => escapeHtml(suite[name])));
  const options = values.map((value) => `<option value="${value}">${value}</option>`).join('');
  const hidden = values.length > 1 ? '' : ' hidden';
  // Without `autocomplete`, Back would bring back a choice that the address no longer has.
  return `<select id="${name}" aria-label="Filter by ${name}" autocomplete="off"${hidden}><option value="">All ${name}s</option>${options}</select>`;
}

function toolRows(suites: VariantInfo[]): string {
  const tools = suites.flatMap((suite) =>
    [...Object.entries(suite.tools), ...Object.entries(suite.packages?.versions ?? {})].map(
      ([role, version]) => ({ role, version, suite }),
    ),
  );
  const byRole = [...groupBy(tools, ({ role }) => role).values()].flat();
  const rows = [...groupBy(byRole, ({ role, version }) => `${role} ${version}`).values()].map(
    (group) => {
      const places = describePlaces(
        group.map(({ suite }) => suite),
        suites,
      );
      const [{ role, version }] = group;
      return `<tr><th scope="row">${escapeHtml(role)}</th><td>${escapeHtml(version)}</td><td>${escapeHtml(places)}</td></tr>`;
    },
  );
  return rows.join('');
}

function facts(report: Report, { rows }: Table): string {
  const inner = report.results.reduce(
    (sum, { tests = [], unlistedTests = 0 }) => sum + tests.length + unlistedTests,
    0,
  );
  return [
    plural(rows.length, 'case'),
    inner > 0 ? `${plural(inner, 'result')} of inner tests` : '',
    duration(report.durationMs),
    report.startedAt.replace(/^(.{10})T(.{5}).*Z$/, '$1 $2 UTC'),
    report.runner && `kit-rt ${report.runner}`,
  ]
    .filter(Boolean)
    .map(escapeHtml)
    .join(' · ');
}

const coverageLink = ({ coverage }: Report): string =>
  coverage
    ? ` · <a id="coverage" href="${COVERAGE_FOLDER}/${COVERAGE_FILES.page}">Coverage ${percentOf(coverage.lines)}</a>`
    : '';

const itemsOf = (texts: string[]): string =>
  texts.map((text) => `<li>${escapeHtml(text)}</li>`).join('');

function listOf(id: string, label: string, texts: string[]): string {
  if (texts.length === 0) return '';
  return `<ul id="${id}" aria-label="${label}" tabindex="0">${itemsOf(texts)}</ul>`;
}

/** Yields `index.html`. Its verdict and counts show even where scripts are blocked, as in Jenkins. */
export function pageHtml(report: Report, table: Table): Generator<string> {
  const verdict = headlineOf(report);
  const byTuple = [...groupBy(report.results, (result) => result.tuple)];
  const problems = runProblemsOf(report);
  const totals = totalsLine(
    byTuple.map(([, results]) => countsOf(results)),
    problems.length > 0,
  );
  const tupleLines = byTuple.map(
    ([tuple, results]) => `${tuple}: ${tally(results).map(countWords).join(', ')}`,
  );
  const body = `<header>
<h1>kit-rt <span id="verdict" data-verdict="${verdict}">${verdict}</span></h1>
<p id="totals">${totals}</p>
<p id="facts">${facts(report, table)}${coverageLink(report)}</p>
${listOf('problems', 'Problems of the run', problems)}
${listOf('remarks', 'Remarks', [...caveatsOf(report), ...omissionsOf(report)])}
</header>
<noscript><ul>${itemsOf(tupleLines)}</ul><p>The rest of this page needs JavaScript. If a server blocks it, download the file and open the copy.</p></noscript>
<div id="app" hidden>
<div id="tuples" role="group" aria-label="Results by tuple"></div>
<div id="filters" role="search">
<input id="search" type="search" placeholder="Search cases and output" aria-label="Search" autocomplete="off">
${dropDown('tuple', table.suites)}${dropDown('variant', table.suites)}
<div id="statuses" role="group" aria-label="Filter by status"></div>
<button id="clear" type="button" hidden>Clear filters</button>
</div>
<p id="notice" role="alert" hidden></p>
<main>
<div id="lists">
<details id="causes" class="panel" open><summary></summary><div role="group" aria-label="Filter by cause"></div></details>
<section id="results" class="panel" aria-label="Results">
<div id="scroller" tabindex="-1"><table id="grid" role="grid" aria-label="Cases by tuple and variant"><colgroup></colgroup><thead></thead><tbody></tbody></table></div>
<p id="count" role="status"></p>
</section>
</div>
<section id="details" class="panel" aria-label="Details" tabindex="0"></section>
</main>
</div>
<footer>
<details><summary>Toolchains</summary><table>${toolRows(table.suites)}</table></details>
<p class="keys"><kbd>/</kbd> search <kbd>←↑↓→</kbd> move <kbd>n</kbd> next problem <kbd>p</kbd> previous <kbd>Enter</kbd> details <kbd>Esc</kbd> back</p>
</footer>`;
  const data = pageData(report, table, failuresOf(table));
  return offlineDocument({ name: 'results', title: `kit-rt: ${verdict}`, body, data });
}
