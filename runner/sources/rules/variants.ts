import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { findTuple, groupsOf } from '../../config/tuple-names.ts';
import { OPT_LEVELS } from '../../config/values.ts';
import { unique } from '../../model/collections.ts';
import { SANITIZERS } from '../../model/sanitizer.ts';
import { usesPlaceholder } from '../../model/text/template.ts';
import type { Tuple } from '../../model/tuple.ts';
import type { Variant } from '../../model/variant.ts';
import { platformOf } from '../../platforms/choose.ts';
import type { Compiler } from '../../toolchain/toolchain.ts';
import type { QemuVersion } from '../../toolchain/versions.ts';

const orDefault = (values: string[]): (string | undefined)[] =>
  values.length > 0 ? values : [undefined];

export function variantsOf(settings: Settings): Variant[] {
  return settings.tuples.flatMap((tuple) =>
    // A tuple with its own compile command has no use for --cc.
    orDefault(tuple.own?.compile ? [] : settings.ccs).flatMap((cc) =>
      orDefault(platformOf(tuple).takesCpu(tuple) ? settings.cpus : []).flatMap((cpu) =>
        settings.opts.map((opt) => {
          const ccLabel = cc && labelOf(cc, settings);
          const name = [`O${opt}`, ccLabel, cpu].filter(Boolean).join('+');
          return { tuple, name, opt, cc, ccLabel, cpu };
        }),
      ),
    ),
  );
}

/** Warns of each tuple whose own compile command would ignore the level that its results show. */
export function levelWarnings({ tuples, opts }: Settings): string[] {
  if (opts.every((opt) => opt === '0')) return [];
  const levels = opts.map((opt) => `O${opt}`).join(', ');
  return tuples
    .filter(({ own }) => own?.compile && !usesPlaceholder(own.compile, 'opt'))
    .map(
      ({ name }) =>
        `"toolchains.${name}.compile" has no {opt}, so the levels do not differ there: its results for ${levels} are built without one. Add -O{opt} to the command.`,
    );
}

/** Warns of each tuple whose emulator has no place for the `--cpu` that was given. */
export const cpuWarnings = ({ tuples, cpus }: Settings): string[] =>
  tuples
    .filter(
      (tuple) => cpus.length > 0 && tuple.emulator.length > 0 && !platformOf(tuple).takesCpu(tuple),
    )
    .map(({ name, board }) =>
      board
        ? `${name} is a board, whose machine decides its CPU, so --cpu has no effect there.`
        : `"toolchains.${name}.emulator" has no {cpu}, so --cpu has no effect there. Add the emulator's own option, such as "-cpu {cpu}".`,
    );

/** Labels a compiler with its file name, or with its path if another compiler has the same name. */
function labelOf(cc: string, { ccs, root }: Settings): string {
  const name = path.basename(cc);
  const isShared = ccs.some((other) => other !== cc && path.basename(other) === name);
  if (!isShared || !path.isAbsolute(cc)) return name;
  return path.dirname(cc) === root ? `./${name}` : path.relative(root, cc);
}

const wordsOfTuple = (tuple: Tuple): string[] => [tuple.name, ...tuple.aliases, ...tuple.traits];

/** Every word that a selector may use. */
export function vocabularyOf(settings: Settings): string[] {
  return unique([
    ...settings.knownTuples.flatMap(wordsOfTuple),
    ...groupsOf(settings.knownTuples),
    ...OPT_LEVELS.map((level) => `O${level}`),
    'clang',
    'gcc',
    'qemu',
    'sanitize',
    ...SANITIZERS.map((name) => `sanitize=${name}`),
    ...settings.ccs.map((cc) => path.basename(cc)),
    ...settings.cpus,
  ]);
}

/** The words that name a variant: its tuple and level, and what the flags chose beyond those. */
export function ownWordsOf(
  { tuple, opt, ccLabel, cpu }: Variant,
  { sanitizers }: Pick<Settings, 'sanitizers'>,
): string[] {
  // These characters would end a word in a selector.
  const asWord = (name: string): string => name.replace(/[\s,+#[\]]/g, '_');
  return [
    tuple.name,
    `O${opt}`,
    ...(ccLabel ? [`cc=${asWord(ccLabel)}`] : []),
    ...(cpu ? [`cpu=${asWord(cpu)}`] : []),
    ...sanitizers.map((name) => `sanitize=${name}`),
  ].map((word) => word.toLowerCase());
}

/**
 * Returns the selector words that a variant matches. A user's tuple also matches the name and
 * aliases of the tuple that it extends, and one with musl those of its form with glibc.
 */
export function selectorWordsOf(
  variant: Variant,
  compiler: Compiler | undefined,
  settings: Pick<Settings, 'knownTuples' | 'sanitizers'>,
  qemu?: QemuVersion,
): Set<string> {
  const { tuple, cc, cpu } = variant;
  const bases = settings.knownTuples.filter(({ name }) =>
    [tuple.base, tuple.muslFormOf].includes(name),
  );
  const compiles = tuple.own?.compile ? undefined : compiler;
  const ccName = path.basename(tuple.own?.compile?.[0] ?? cc ?? compiler?.path ?? '');
  const cpuModel = cpu?.split(',')[0];
  const words = [
    ...wordsOfTuple(tuple),
    ...bases.flatMap(({ name, aliases }) => [name, ...aliases]),
    // A tuple of the user's that is named like the group keeps that name.
    ...(tuple.group && !findTuple(tuple.group, settings.knownTuples) ? [tuple.group] : []),
    ...ownWordsOf(variant, settings),
    ...(settings.sanitizers.length > 0 ? ['sanitize'] : []),
    ...(compiles ? [compiles.family, `${compiles.family}-${compiles.major}`] : []),
    ...(qemu ? ['qemu', `qemu-${qemu.major}`, `qemu-${qemu.major}.${qemu.minor}`] : []),
    ...(cc ? [ccName] : []),
    `cc=${ccName}`,
    ...(cpuModel ? [cpuModel, `cpu=${cpuModel}`] : []),
  ];
  return new Set(words.map((word) => word.toLowerCase()));
}
