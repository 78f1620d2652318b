// Works out the new entries of a file of known failures. It touches no file.
import { groupBy } from '../../model/collections.ts';
import { selects, type Selector, type SelectorTerm } from '../../model/text/selector.ts';
import { matcherOf } from '../../sources/rules/known-failures.ts';
import { entryFor, type KnownEntry, type KnownFile } from '../../sources/rules/known-file.ts';

/** A variant, as selectors see it. */
export interface VariantTerms {
  /** The words that are true of it. */
  words: ReadonlySet<string>;
  /** The terms that together select it, and no other variant of the run. */
  terms: SelectorTerm[];
}

/** What a run learnt of one test on one variant. */
export interface Observation extends VariantTerms {
  id: string;
  /**
   * A `new` failure had no entry, a `mended` one had, and a `skipped` test needs none. A test that
   * fails in another way is both mended and new.
   */
  kind: 'new' | 'mended' | 'skipped';
  message: string;
  way?: string;
}

/** What the entries can speak of, whether or not it ran. */
export interface KnownScope {
  /** The words of each variant that an entry covers, if it has a selector or if it has none. */
  variants: Record<'withSelector' | 'withoutSelector', ReadonlySet<string>[]>;
  /** Lists at least those ids that a glob matches. */
  idsFor: (glob: string) => string[];
}

const isSameTerm = (a: SelectorTerm, b: SelectorTerm): boolean =>
  a.word === b.word && a.isNegated === b.isNegated;

/**
 * Takes one variant out of an alternative. What is left differs from the variant in its first term,
 * or agrees in that and differs in its second, and so on.
 */
function withoutVariant(alternative: SelectorTerm[], { terms }: VariantTerms): Selector {
  return terms.map((term, index) =>
    [...alternative, ...terms.slice(0, index), { ...term, isNegated: !term.isNegated }].filter(
      (one, at, all) => all.findIndex((other) => isSameTerm(one, other)) === at,
    ),
  );
}

/** Returns the selector without the variants on which the test was mended. It may be empty. */
function narrow(selector: Selector | undefined, seen: Observation[], scope: KnownScope): Selector {
  const skipped = seen.filter(({ kind }) => kind === 'skipped').map(({ terms }) => terms);
  const variants = scope.variants[selector ? 'withSelector' : 'withoutSelector'].filter(
    (words) => !selects(skipped, words),
  );
  const coversAny = (terms: SelectorTerm[]): boolean =>
    variants.some((words) => selects([terms], words));
  let left = selector ?? [[]];
  for (const mended of seen.filter(({ kind }) => kind === 'mended'))
    left = left.flatMap((terms) =>
      selects([terms], mended.words) ? withoutVariant(terms, mended).filter(coversAny) : [terms],
    );
  return left;
}

/** Gives the entries that replace this one. A glob over a mended test is split into its ids. */
function reviseEntry(
  entry: KnownEntry,
  seenById: Map<string, Observation[]>,
  mendedIds: string[],
  scope: KnownScope,
): KnownEntry[] {
  const { glob, isExact, selector, reason, way } = entry;
  const matches = matcherOf(entry);
  const isMended = (id: string): boolean =>
    seenById.get(id)?.some(({ kind, words }) => kind === 'mended' && selects(selector, words)) ??
    false;
  if (!(isExact ? [glob] : mendedIds.filter(matches)).some(isMended)) return [entry];
  const ids = isExact ? [glob] : scope.idsFor(glob).filter(matches);
  return ids.flatMap((id) => {
    if (!isMended(id.normalize())) return entryFor(id, selector, reason, way);
    const left = narrow(selector, seenById.get(id.normalize()) ?? [], scope);
    return left.length > 0 ? entryFor(id, left, reason, way) : [];
  });
}

/** Adds an entry for each new failure, and takes each mended one out. Nothing else changes. */
export function reviseKnownFile(
  file: KnownFile,
  observations: Observation[],
  scope: KnownScope,
): KnownFile {
  const seenById = groupBy(observations, ({ id }) => id.normalize());
  const mendedIds = [...seenById].flatMap(([id, seen]) =>
    seen.some(({ kind }) => kind === 'mended') ? id : [],
  );
  const entries: KnownEntry[] = [];
  // The comments above a removed entry pass to the next one.
  let above: string[] = [];
  for (const entry of file.entries) {
    above = above.concat(entry.above);
    for (const revised of reviseEntry(entry, seenById, mendedIds, scope)) {
      entries.push({ ...revised, above });
      above = [];
    }
  }
  const failures = observations.filter(({ kind }) => kind === 'new');
  for (const alike of groupBy(
    failures,
    ({ id, message, way }) => `${id}\0${message}\0${way}`,
  ).values()) {
    const [{ id, message, way }] = alike;
    const selector = alike.map(({ terms }) => terms);
    entries.push(entryFor(id, selector, message, way));
  }
  return { ...file, entries, footer: [...above, ...file.footer] };
}
