import { unique } from '../../model/collections.ts';
import { LINE_START } from '../run-step.ts';

/**
 * Options of `clang -cc1` that list every header, even one that is skipped because of an include
 * guard or `#pragma once`.
 */
export const LIST_OPTIONS = ['--show-includes', '-fshow-skipped-includes', '-sys-header-deps'];

/**
 * Options of `clang -cc1` that make it name each input's headers twice. A list before the input's
 * object has each header under the name that the process first knew it by. A graph after the
 * object has the name that this input found it by.
 */
export const REPORT_OPTIONS = [...LIST_OPTIONS, '-dependency-dot', '-'];

const LISTED = new RegExp(String.raw`${LINE_START}Note: including file: +(.*)\n`, 'gm');
const GRAPH = /^digraph "dependencies" \{\n(?: {2}header_\d+ .*\n)*\}\n/gm;
const LABEL = / label="(.*)"\];$/gm;

export const listedHeaders = (text: string): string[] =>
  unique(Array.from(text.matchAll(LISTED), ([, file = '']) => file));

/** Counts the header graphs in the text. clang prints one for each input that it has read. */
export const countGraphs = (text: string): number => text.match(GRAPH)?.length ?? 0;

/**
 * The file names in the text's header graph, which lack any sysroot prefix. Returns undefined
 * unless the text has exactly one graph.
 */
export function graphedHeaders(text: string): string[] | undefined {
  const [graph, second] = text.match(GRAPH) ?? [];
  if (graph === undefined || second !== undefined) return undefined;
  return Array.from(graph.matchAll(LABEL), ([, label = '']) => label.replace(/\\(.)/g, '$1'));
}

export const withoutReports = (text: string): string => text.replace(GRAPH, '').replace(LISTED, '');
