// The data inside index.html, which `data.ts` writes and `../browser/results/` reads. Most results
// of a large run are alike, so each distinct result and section is stored once and named by index.
import type { Status } from '../../model/result.ts';

export interface PageSection {
  /** `passes` is the note that lists the variants on which a failed case passes. */
  kind:
    | 'source'
    | 'file'
    | 'diff'
    | 'stack'
    | 'tests'
    | 'output'
    | 'note'
    | 'passes'
    | 'rerun'
    | 'commands';
  title: string;
  text: string;
  /** In a `source` or `file` section, the index of the line to blame. */
  blamed?: number;
}

export interface PageResult {
  status: Status;
  message?: string;
  /** Indexes into `sections`. */
  sections?: number[];
  /** An index into `causes`. */
  cause?: number;
}

/** A case, or a test inside one. */
export interface PageRow {
  name: string;
  pattern?: string;
  /** For each column, an index into `results`, or -1 where there is no result. */
  results: number[];
  /** For each column, the duration in milliseconds. It is left out if none is known. */
  times?: number[];
  tests?: PageRow[];
  /** An inner test that did well, and the same on every variant. It is shown only on request. */
  isQuiet?: boolean;
}

export interface PageCause {
  /** Names the cause in an address. It is the same in another run with the same failure. */
  id: string;
  status: Status;
  message: string;
  place?: string;
  pattern?: string;
}

export interface PageData {
  /** Something went wrong outside any case, so results may be missing. */
  hasRunProblems: boolean;
  columns: { tuple: string; variant: string }[];
  causes: PageCause[];
  rows: PageRow[];
  results: PageResult[];
  sections: PageSection[];
}
