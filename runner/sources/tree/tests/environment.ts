/** One change to a test's environment. `reset` undoes the changes that came after `base`'s. */
export interface EnvChange {
  kind: 'set' | 'append' | 'prepend' | 'unset' | 'reset';
  name: string;
  value: string;
  separator: string;
}

export interface ChangedEnv {
  env: [name: string, value: string][];
  unset: string[];
}

/** Applies changes to the inherited variables, and returns only what then differs from them. */
export function changeEnv(
  inherited: Record<string, string>,
  base: [string, string][],
  changes: EnvChange[],
): ChangedEnv {
  const start = new Map<string, string | undefined>(base);
  const changed = new Map(start);
  for (const { kind, name, value, separator } of changes) {
    const old = changed.has(name) ? changed.get(name) : inherited[name];
    const values = {
      set: value,
      append: old ? old + separator + value : value,
      prepend: old ? value + separator + old : value,
      unset: undefined,
      reset: start.get(name) ?? inherited[name],
    };
    changed.set(name, values[kind]);
  }
  const entries = [...changed];
  return {
    env: entries.filter((entry): entry is [string, string] => entry[1] !== undefined),
    unset: entries.flatMap(([name, value]) => (value === undefined ? name : [])),
  };
}
