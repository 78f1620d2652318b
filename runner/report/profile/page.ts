import type { Profile } from '../../model/profile.ts';
import { embedJson, offlineDocument } from '../page/document.ts';
import { escapeHtml, shorten } from '../text.ts';
import { percent, type ProfileData } from './format.ts';
import { headingOf, rateOf } from './summary.ts';
import { countStacks, totalsByFunction } from './totals.ts';

const MAX_HOTTEST = 3;
const MAX_NAME = 60;

function profileDataOf(profile: Profile): ProfileData {
  const functions = totalsByFunction(profile);
  const indexes = new Map(functions.map(({ name }, index) => [name, index]));
  const stacks = countStacks(profile).map(({ names, count }) => ({
    frames: names.map((name) => indexes.get(name) ?? 0),
    count,
  }));
  return { samples: profile.samples.length, functions, stacks };
}

function hottestLine({ functions, samples }: ProfileData): string {
  const hottest = functions
    .filter(({ self }) => self > 0)
    .slice(0, MAX_HOTTEST)
    .map(
      ({ name, self }) => `<b>${escapeHtml(shorten(name, MAX_NAME))} ${percent(self, samples)}</b>`,
    );
  return hottest.length > 0 ? `Most own time: ${hottest.join(', ')}` : 'There are no samples.';
}

/** Draws `profile.html`, a table of functions beside a flame graph. */
export function profileHtml(profile: Profile): string {
  const data = profileDataOf(profile);
  const body = `<header>
<h1>${escapeHtml(headingOf(profile))}</h1>
<p class="quiet">${rateOf(profile)}, of emulated time</p>
<p id="hottest">${hottestLine(data)}</p>
${profile.notes.map((note) => `<p class="warning">${escapeHtml(note)}</p>`).join('\n')}
</header>
<noscript>The rest of this page needs JavaScript. profile.folded holds the same stacks.</noscript>
<div id="app" hidden>
<div role="search">
<input id="search" type="search" placeholder="Search functions" aria-label="Search" autocomplete="off">
<button id="callers" type="button" title="Start from the functions that were running, with their callers below them">Bottom-up</button>
<button id="folded" type="button" title="Merge a recursive call into the outer call of the same function">Fold recursion</button>
<button id="reset" type="button">Reset zoom</button>
<p id="marked" role="status"></p>
</div>
<main>
<section id="functions" class="panel" aria-label="Functions"><table>
<thead><tr><th id="self"><button type="button" title="Time in the function's own code">Own</button></th><th id="total"><button type="button" title="Time in the function and in all that it calls">Total</button></th><th>Function</th></tr></thead>
<tbody></tbody></table><p class="quiet"></p></section>
<section id="flames" class="panel" aria-label="Flame graph"><p id="pointed" class="quiet"></p><div id="graph"></div></section>
</main>
</div>
<footer><p class="keys"><kbd>/</kbd> search <kbd>Enter</kbd> zoom in on a bar <kbd>Esc</kbd> zoom out</p></footer>`;
  const title = `Profile of ${headingOf(profile)}`;
  return [...offlineDocument({ name: 'profile', title, body, data: [embedJson(data)] })].join('');
}
