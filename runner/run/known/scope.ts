// Describes the variants and tests that known failures can speak of, also those that did not run.
import type { Settings } from '../../config/settings.ts';
import { unique } from '../../model/collections.ts';
import type { SelectorTerm } from '../../model/text/selector.ts';
import type { Variant } from '../../model/variant.ts';
import { ownWordsOf, selectorWordsOf, variantsOf } from '../../sources/rules/variants.ts';
import type { Engine } from '../engine.ts';
import type { KnownScope } from './revise.ts';

/**
 * Returns the terms that select this variant alone. A tuple's name also selects the tuples that
 * extend it, and a CPU's name the same CPU with options, so those are ruled out by name. The
 * tuple's form with musl is ruled out only if the run or the config has it.
 */
export function termsOf(variant: Variant, settings: Settings): SelectorTerm[] {
  const own = ownWordsOf(variant, settings);
  const wordsOf = (one: Variant): Set<string> => selectorWordsOf(one, undefined, settings);
  const words = wordsOf(variant);
  const inUse = [...settings.tuples, ...settings.configured.tuples].map(({ name }) => name);
  const tuples = settings.knownTuples.filter(
    (tuple) => !tuple.muslFormOf || tuple.own || inUse.includes(tuple.name),
  );
  const others = variantsOf({ ...settings, tuples })
    .filter((other) => other.opt === variant.opt && own.every((word) => wordsOf(other).has(word)))
    .flatMap((other) => ownWordsOf(other, settings).find((word) => !words.has(word)) ?? []);
  return [
    ...own.map((word) => ({ word, isNegated: false })),
    ...unique(others).map((word) => ({ word, isNegated: true })),
  ];
}

/**
 * An entry with no selector covers the variants of the config and of this run. One with a selector
 * also covers every other tuple, and runs without this run's `--cc`, `--cpu` and `--sanitize`.
 */
async function variantsCovered(engine: Engine, hasSelector: boolean): Promise<Set<string>[]> {
  const { settings, toolchains } = engine;
  const { configured, knownTuples } = settings;
  const choices = <T>(inRun: T[], inConfig: T[]): T[][] =>
    hasSelector || inConfig.length > 0 ? [inRun, inConfig] : [inRun];
  const tuples = hasSelector ? knownTuples : unique([...settings.tuples, ...configured.tuples]);
  const opts = unique([...settings.opts, ...configured.opts]);
  const words = choices(settings.ccs, configured.ccs).flatMap((ccs) =>
    choices(settings.cpus, configured.cpus).flatMap((cpus) =>
      choices(settings.sanitizers, configured.sanitizers).flatMap((sanitizers) => {
        const other = { ...settings, tuples, opts, ccs, cpus, sanitizers };
        return variantsOf(other).map(async (variant) => {
          const likely = toolchains.likelyCompiler(variant.tuple, variant.cc);
          const compiler = await likely.catch(() => undefined);
          return selectorWordsOf(
            variant,
            compiler,
            other,
            await toolchains.qemuVersion(variant.tuple),
          );
        });
      }),
    ),
  );
  return Promise.all(words);
}

export const knownScopeOf = async (
  engine: Engine,
  idsFor: KnownScope['idsFor'],
): Promise<KnownScope> => ({
  variants: {
    withSelector: await variantsCovered(engine, true),
    withoutSelector: await variantsCovered(engine, false),
  },
  idsFor,
});
