import type { Selector } from './text/selector.ts';

/** How a case has to end in order to pass. */
export type ExpectedEnding =
  | { kind: 'exit'; code: number }
  | { kind: 'signal'; signal: string }
  | { kind: 'build-error'; pattern: RegExp };

/** What directives can say of a case. Lists add up; for the rest, the last directive wins. */
export interface CaseOptions {
  skip?: string;
  xfail?: string;
  timeoutMs?: number;
  hosted?: boolean;
  expect?: ExpectedEnding;
  stdin?: Uint8Array;
  /** Where `stdin` came from, unless it was given as text. */
  stdinFile?: string;
  cpu?: string;
  cflags: string[];
  ldflags: string[];
  /** Absolute. */
  sources: string[];
  args: string[];
  env: [name: string, value: string][];
  tags: string[];
}

export interface Directive {
  selector: Selector | undefined;
  options: Partial<CaseOptions>;
}

export interface Case {
  id: string;
  /** Absolute. */
  file: string;
  isBundled: boolean;
  expectedFile: string | undefined;
  directives: Directive[];
}

export function mergeOptions(parts: Partial<CaseOptions>[]): CaseOptions {
  return {
    ...parts.reduce((merged, part) => ({ ...merged, ...part }), {}),
    cflags: parts.flatMap((part) => part.cflags ?? []),
    ldflags: parts.flatMap((part) => part.ldflags ?? []),
    sources: parts.flatMap((part) => part.sources ?? []),
    args: parts.flatMap((part) => part.args ?? []),
    env: parts.flatMap((part) => part.env ?? []),
    tags: parts.flatMap((part) => part.tags ?? []),
  };
}
