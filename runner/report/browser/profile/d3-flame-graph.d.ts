// The library ships no types. These cover the part of it that the page uses.
declare module 'd3-flame-graph' {
  import type { BaseType, Selection } from 'd3-selection';

  /** One bar. `x0` and `x1` are its edges, as fractions of the graph's width. */
  export interface FlameBar<T> {
    data: T;
    children?: FlameBar<T>[];
    x0: number;
    x1: number;
    /** Lists this bar and then its callers, out to the root. */
    ancestors: () => FlameBar<T>[];
  }

  export interface FlameChart<T> {
    (selection: Selection<HTMLElement, T, BaseType | null, unknown>): void;
    width: (pixels: number) => this;
    cellHeight: (pixels: number) => this;
    minFrameSize: (pixels: number) => this;
    inverted: (isRootOnTop: boolean) => this;
    resetHeightOnZoom: (isOn: boolean) => this;
    transitionDuration: (ms: number) => this;
    getName: (textOf: (bar: FlameBar<T>) => string) => this;
    label: (tooltipOf: (bar: FlameBar<T>) => string) => this;
    color: (colourOf: (bar: FlameBar<T>) => string) => this;
    onClick: (listener: ((bar: FlameBar<T>) => void) | null) => this;
    setDetailsHandler: (listener: (tooltip: string | null) => void) => this;
    findById: (id: number) => FlameBar<T> | null;
    zoomTo: (bar: FlameBar<T>) => void;
    destroy: () => this;
  }

  export default function flamegraph<T>(): FlameChart<T>;
}
