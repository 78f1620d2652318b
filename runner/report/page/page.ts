import { createHash } from 'node:crypto';
import { readText } from '../../host/files/files.ts';
import { packagePath } from '../../host/package.ts';
import { groupBy, unique } from '../../model/collections.ts';
import type { Report, VariantInfo } from '../../model/report.ts';
import { isProblem } from '../../model/result.ts';
import { countWords, tally } from '../content/counts.ts';
import { caveatsOf, headlineOf, omissionsOf, runProblemsOf } from '../content/headline.ts';
import { describePlaces } from '../content/places.ts';
import type { Table } from '../content/table.ts';
import { duration, escapeHtml, plural } from '../text.ts';
import { markOf, pageData } from './data.ts';

const asset = (name: string): string => readText(packagePath('runner/report/page/assets', name));

function statusButtons({ results }: Report): string {
  const counts = tally(results).sort(([a], [b]) => Number(isProblem(b)) - Number(isProblem(a)));
  const buttons = counts.map(([status, count]) => {
    const mark = `<span class="mark ${status}" aria-hidden="true">${markOf(status)}</span>`;
    return `<button type="button" value="${status}" aria-pressed="false">${mark}${countWords([status, count])}</button>`;
  });
  return buttons.join('');
}

function dropDown(name: 'tuple' | 'variant', suites: VariantInfo[]): string {
  const values = unique(suites.map((suite) => escapeHtml(suite[name])));
  const options = values.map((value) => `<option value="${value}">${value}</option>`).join('');
  const hidden = values.length > 1 ? '' : ' hidden';
  return `<select id="${name}" aria-label="Filter by ${name}"${hidden}><option value="">All ${name}s</option>${options}</select>`;
}

function toolRows(suites: VariantInfo[]): string {
  const tools = suites.flatMap((suite) =>
    Object.entries(suite.tools).map(([role, version]) => ({ role, version, suite })),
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

function facts(report: Report, { rows, suites }: Table): string {
  return [
    `${plural(rows.length, 'case')} on ${plural(suites.length, 'suite')}`,
    duration(report.durationMs),
    report.startedAt.replace(/^(.{10})T(.{5}).*Z$/, '$1 $2 UTC'),
    report.runner && `kit-rt ${report.runner}`,
    ...caveatsOf(report),
    ...omissionsOf(report),
  ]
    .filter(Boolean)
    .map(escapeHtml)
    .join(' · ');
}

/** Yields `index.html`, a self-contained page whose headline shows even without JavaScript. */
export function* pageHtml(report: Report, table: Table): Generator<string> {
  const verdict = headlineOf(report);
  const script = asset('page.js');
  const hash = createHash('sha256').update(script).digest('base64');
  const troubles = runProblemsOf(report).map((trouble) => `<li>${escapeHtml(trouble)}</li>`);
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>kit-rt: ${verdict}</title>
<style>${asset('page.css')}</style>
</head>
<body>
<header>
<h1>kit-rt <span id="verdict" data-verdict="${verdict}">${verdict}</span></h1>
<p id="facts">${facts(report, table)}</p>
${troubles.length > 0 ? `<ul id="problems" aria-label="Problems of the run" tabindex="0">${troubles.join('')}</ul>` : ''}
</header>
<div id="filters" role="search">
<input id="search" type="search" placeholder="Search cases and output" aria-label="Search" autocomplete="off">
${dropDown('tuple', table.suites)}${dropDown('variant', table.suites)}
<div id="statuses" role="group" aria-label="Filter by status">${statusButtons(report)}</div>
</div>
<noscript>The grid needs JavaScript. results.json holds the same results.</noscript>
<main>
<section id="results" aria-label="Results">
<div id="scroller" tabindex="-1"><table id="grid" role="grid" aria-label="Cases by tuple and variant"><thead></thead><tbody></tbody></table></div>
<p id="count" role="status"></p>
</section>
<section id="details" aria-label="Details" tabindex="0"></section>
</main>
<footer>
<details><summary>Toolchains</summary><table>${toolRows(table.suites)}</table></details>
<p><kbd>/</kbd> search <kbd>←↑↓→</kbd> move <kbd>n</kbd> next problem <kbd>p</kbd> previous <kbd>Enter</kbd> details <kbd>Esc</kbd> back</p>
</footer>
<script id="data" type="application/json">`;
  yield* pageData(report, table);
  yield `</script>
<script type="module">${script}</script>
</body>
</html>
`;
}
