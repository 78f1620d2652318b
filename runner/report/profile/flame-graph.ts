import { createHash } from 'node:crypto';
import type { Profile } from '../../model/profile.ts';
import { escapeHtml, plural } from '../text.ts';
import { boxesOf, type Box } from './boxes.ts';
import { headingOf, rateOf } from './summary.ts';
import { percent } from './totals.ts';

const STYLE = `
:root { color-scheme: light dark; font: 14px/1.5 system-ui, sans-serif; }
body { margin: 16px 20px; }
h1 { margin: 0; font-size: 20px; overflow-wrap: anywhere; }
p { margin: 4px 0; }
.note { padding: 4px 8px; border-left: 4px solid #bf2430; background: #bf243022; }
main { position: relative; margin-top: 12px; height: calc(var(--rows) * 24px); overflow: clip; }
button {
  --from: max(var(--start) - var(--left), 0);
  --to: min(var(--start) + var(--count) - var(--left), var(--span));
  position: absolute; top: calc(var(--depth) * 24px); height: 23px;
  left: calc(var(--from) / var(--span) * 100%);
  width: calc((var(--to) - var(--from)) / var(--span) * 100% - 1px);
  padding: 0; border: 0; border-radius: 2px; background: hsl(var(--hue) 85% 72%); color: #1b2028;
  font: 12px ui-monospace, monospace; text-align: left; text-indent: 4px; cursor: zoom-in;
  overflow: hidden; text-overflow: ellipsis; white-space: nowrap;
}
button:hover, button:focus-visible { outline: 2px solid #1b2028; outline-offset: -2px; }
`;

const SCRIPT = `
const graph = document.querySelector('main');
function zoom({ style }) {
  graph.style.setProperty('--left', style.getPropertyValue('--start'));
  graph.style.setProperty('--span', style.getPropertyValue('--count'));
}
graph.addEventListener('click', ({ target }) => target !== graph && zoom(target));
addEventListener('keydown', ({ key }) => key === 'Escape' && zoom(graph.firstElementChild));
`;

function bar({ name, depth, start, count }: Box, profile: Profile): string {
  // A function has the same warm colour wherever it appears.
  const hue = createHash('sha256').update(name).digest().readUInt16LE() % 52;
  const share = percent(count, profile);
  const style = `--depth:${depth};--start:${start};--count:${count};--hue:${hue}`;
  return `<button style="${style}" title="${escapeHtml(name)}: ${plural(count, 'sample')}, ${share}">${escapeHtml(name)} ${share}</button>`;
}

/** Draws a flame graph as a self-contained HTML page. Only zooming needs JavaScript. */
export function flameGraph(profile: Profile): string {
  const boxes = boxesOf(profile);
  const rows = boxes.reduce((most, { depth }) => Math.max(most, depth + 1), 0);
  const heading = escapeHtml(headingOf(profile));
  const hash = createHash('sha256').update(SCRIPT).digest('base64');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Profile of ${heading}</title>
<style>${STYLE}</style>
</head>
<body>
<h1>${heading}</h1>
<p>${rateOf(profile)}. Width is emulated time, and callees lie under their callers. Click a bar to zoom; Esc goes back.</p>
${profile.notes.map((note) => `<p class="note">${escapeHtml(note)}</p>`).join('\n')}
<main style="--rows:${rows};--left:0;--span:${profile.samples.length}">
${boxes.map((box) => bar(box, profile)).join('\n')}
</main>
<script>${SCRIPT}</script>
</body>
</html>
`;
}
