// Draws the flame graph with d3-flame-graph, and adds the keyboard, which that library lacks.
import flamegraph, { type FlameBar, type FlameChart } from 'd3-flame-graph';
import { select } from 'd3-selection';
import { percent, type ProfileData } from '../../profile/format.ts';
import { plural } from '../../text.ts';
import { partOfPage } from '../shared/dom.ts';
import { callTreeOf, type CallNode } from './call-tree.ts';
import type { ProfileView } from './view.ts';

type CallBar = FlameBar<CallNode>;

/** These sizes are in pixels. The library leaves a bar under 35 wide without a label. */
const BAR = { height: 22, least: 1, labelled: 35, roomy: 70 };

const pathTo = (bar: CallBar): string[] =>
  bar
    .ancestors()
    .map(({ data }) => data.name)
    .reverse()
    .slice(1);

/** Goes from pale yellow at 0 to red at 1. */
const colourOfHeat = (heat: number): string => `hsl(${48 - 42 * heat} 88% ${80 - 12 * heat}%)`;

export class ProfileGraph {
  readonly #holder = partOfPage('#graph', HTMLElement);
  readonly #data: ProfileData;
  readonly #onZoom: (path: string[]) => void;
  #chart: FlameChart<CallNode> | undefined;
  /** Says which tree the chart was made for, and at which width. */
  #chartKey = '';
  #marked: Set<string> | undefined;

  constructor(data: ProfileData, onZoom: (path: string[]) => void) {
    this.#data = data;
    this.#onZoom = onZoom;
  }

  /** The bars of the `marked` functions stand out. Without any set, all bars are coloured. */
  draw(view: ProfileView, marked: Set<string> | undefined): void {
    this.#marked = marked;
    const width = this.#holder.clientWidth;
    const key = JSON.stringify([view.isFolded, view.isBottomUp, width]);
    if (!this.#chart || key !== this.#chartKey) {
      this.#chart?.destroy();
      this.#chart = this.#newChart(view, width);
      this.#chartKey = key;
    }
    let target = this.#chart.findById(0);
    if (!target) return;
    // An address from another profile is followed as far as it leads.
    for (const name of view.zoom) {
      const next: CallBar | undefined = target.children?.find(({ data }) => data.name === name);
      if (!next) break;
      target = next;
    }
    // The library would report this zoom as a click.
    this.#chart.onClick(null).zoomTo(target);
    this.#chart.onClick((bar) => this.#onZoom(pathTo(bar)));
    select(this.#holder)
      .selectAll<SVGGElement, CallBar>('g')
      .attr('role', 'button')
      .attr('aria-label', (bar) => this.#describe(bar))
      .attr('tabindex', ({ x0, x1 }) => ((x1 - x0) * width >= BAR.labelled ? 0 : null))
      .on('keydown', (event: KeyboardEvent, bar) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        this.#onZoom(pathTo(bar));
      });
  }

  #describe({ data: { name, value, isFolded } }: CallBar): string {
    const share = `${percent(value, this.#data.samples)}, ${plural(value, 'sample')}`;
    return `${name}: ${share}${isFolded ? ', with its recursive calls' : ''}`;
  }

  #newChart(view: ProfileView, width: number): FlameChart<CallNode> {
    const { samples, functions } = this.#data;
    // The colour tells a function's own time over all of its callers, which no one bar's width does.
    const heats = new Map(
      functions.map(({ name, self }) => [name, self / (functions[0]?.self || 1)]),
    );
    const pointed = partOfPage('#pointed', HTMLElement);
    const below = view.isBottomUp ? 'its callers' : 'the functions that it calls';
    const guide = `Below each function are ${below}. Redder means more own time. Click a bar to zoom in.`;
    pointed.textContent = guide;
    const chart = flamegraph<CallNode>()
      .width(width)
      .cellHeight(BAR.height)
      .minFrameSize(BAR.least)
      .inverted(true)
      .resetHeightOnZoom(true)
      .transitionDuration(0)
      // The share comes first, so that a narrow bar loses the end of the name instead.
      .getName(({ data: { name, value, isFolded }, x0, x1 }) => {
        const isRoomy = (x1 - x0) * width >= BAR.roomy;
        const share = isRoomy ? percent(value, samples) : `${Math.round((100 * value) / samples)}%`;
        return `${share} ${isFolded ? '↻ ' : ''}${name}`;
      })
      .label((bar) => this.#describe(bar))
      .color(({ data: { name } }) => {
        if (!this.#marked) return colourOfHeat(heats.get(name) ?? 0);
        return this.#marked.has(name) ? 'var(--marked)' : 'var(--unmarked)';
      })
      .setDetailsHandler((text) => (pointed.textContent = text ?? guide));
    chart(select(this.#holder).datum(callTreeOf(this.#data, view)));
    return chart;
  }
}
