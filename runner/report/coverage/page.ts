import {
  ANSWERS,
  answersFor,
  branchesByLine,
  countsOn,
  MEASURES,
  percentOf,
  ratioOf,
  ratiosOf,
  tallyAnswers,
  type Coverage,
  type CoverageSummary,
  type FileCoverage,
} from '../../model/coverage.ts';
import { suiteName } from '../content/table.ts';
import { REPORT_FILES } from '../folder/names.ts';
import { embedJson, offlineDocument } from '../page/document.ts';
import { escapeHtml, plural } from '../text.ts';
import { ANSWER_WORDS, type PageFile, type PageLine } from './format.ts';

export const COVERAGE_TITLE = 'kit-rt coverage: ';
const MOST_RUNS_LISTED = 1000;

function pageFileOf(file: FileCoverage, tuples: string[]): PageFile {
  const [union, answers] = [countsOn(file), answersFor(file)];
  const branches = branchesByLine(union);
  const each = tuples.map((tuple) => countsOn(file, tuple).lines);
  const marked = Array.from(answers, ([line, answer]): PageLine => {
    const counts = answer === 'uncompiled' ? [] : each.map((lines) => lines[line] ?? null);
    const { ran, total } = ratioOf(branches.get(line) ?? []);
    return total > 0 ? [line, answer, counts, [ran, total]] : [line, answer, counts];
  });
  return {
    ...ratiosOf(union),
    path: file.path,
    source: file.source,
    answers: tallyAnswers(answers.values()),
    linesByTuple: each.map((lines) => ratioOf(Object.values(lines))),
    marked: marked.toSorted(([a], [b]) => a - b),
  };
}

function* pageData({ tuples, files }: Coverage): Generator<string> {
  yield `{"tuples":${embedJson(tuples)},"files":[`;
  for (const [index, file] of files.entries())
    yield (index > 0 ? ',' : '') + embedJson(pageFileOf(file, tuples));
  yield ']}';
}

function uncountedRuns({ uncounted }: Coverage): string {
  if (uncounted.length === 0) return '';
  const items = uncounted
    .slice(0, MOST_RUNS_LISTED)
    .map((run) => `<li>${escapeHtml(`${run.case} on ${suiteName(run)}: ${run.reason}`)}</li>`);
  return `<details class="warning"><summary>${plural(uncounted.length, 'run')} added nothing, since the counts could be wrong</summary><ul>${items.join('')}</ul></details>`;
}

/** Yields `coverage/index.html`. Its totals show even where scripts are blocked. */
export function coverageHtml(coverage: Coverage, summary: CoverageSummary): Generator<string> {
  const { partial, shortfall, answers } = summary;
  const totals = MEASURES.map((measure) => {
    const share = summary[measure];
    return `<p><b>${percentOf(share)}</b> of ${measure} <span class="quiet">${share.ran} of ${share.total}</span></p>`;
  });
  const legend = ANSWERS.map(
    (answer) =>
      `<li data-answer="${answer}"><b>${answers[answer]}</b> ${ANSWER_WORDS[answer]}</li>`,
  );
  const warnings = [partial && `This is partial: ${partial}`, shortfall].flatMap((text) =>
    text ? `<p class="warning">${escapeHtml(text)}</p>` : [],
  );
  const body = `<header>
<h1>kit-rt coverage</h1>
${totals.join('\n')}
<a href="../${REPORT_FILES.page}">Results</a>
</header>
<ul id="legend" aria-label="Lines by their answer">${legend.join('')}</ul>
${warnings.join('\n')}${uncountedRuns(coverage)}
<noscript>The rest of this page needs JavaScript. lcov.info holds the same counts.</noscript>
<div id="app" hidden>
<div id="list-controls" role="search"><input id="search" type="search" placeholder="Search files" aria-label="Search files" autocomplete="off"><p id="count" class="quiet" role="status"></p></div>
<nav id="file-controls" aria-label="File" hidden><a id="back">All files</a><h2 id="path"></h2><select id="tuple" aria-label="Counts of" autocomplete="off"></select><button id="previous" type="button">Previous gap</button><button id="next" type="button">Next gap</button></nav>
<p id="notice" class="warning" role="alert" hidden></p>
<main><section id="content" class="panel" aria-label="Coverage" tabindex="-1"></section></main>
</div>
<footer><p class="keys"><kbd>/</kbd> search <kbd>↑↓</kbd> move <kbd>Enter</kbd> open <kbd>n</kbd> next gap <kbd>p</kbd> previous <kbd>Esc</kbd> back</p></footer>`;
  const title = `${COVERAGE_TITLE}${percentOf(summary.lines)}`;
  return offlineDocument({ name: 'coverage', title, body, data: pageData(coverage) });
}
