// Records what each step of a tree's build used and made, so that `stale.ts` can tell which still hold.
import { readFileSync } from 'node:fs';
import { sha256 } from '../../../host/cache/digest.ts';
import { replaceFile } from '../../../host/files/files.ts';
import type { Input } from './inputs.ts';

/** The traces of one step, which is either the whole of configuring or one command of Ninja's. */
export interface Footprint<I = Input> {
  /** A digest of the command. */
  id: string;
  inputs: I[];
  /** The files and folders that it wrote, made or removed. */
  made: string[];
  /** The build's later creations among the sources, which configuring looked for and never finds. */
  sought?: string[];
  /** Why it must be done again even if no input changes. */
  whyStale?: string;
  /** Ninja runs it each time, and it then makes something else. */
  isRestless?: boolean;
  /** It is a compile, and made nothing but this object and files that go with it. */
  object?: string;
}

export interface Footprints<I = Input> {
  configure: Footprint<I>;
  commands: Footprint<I>[];
}

export interface BuildHistory extends Footprints {
  /** The state after the build of each input, of all that was made, and of all in the tree. */
  states: Map<Input, string>;
  /** The `contentHash` of each file that was made. */
  hashes: Record<string, string | undefined>;
}

export interface TreeRecord extends BuildHistory {
  /** A digest of the tools, the options and the environment. */
  identity: string;
  /** What to ask Ninja for. */
  targets: string[];
  programNames: string[];
  /** The programs that the project builds for the host on purpose. */
  hostPrograms: string[];
  /** What configuring had to tell the user, which holds for as long as the tree does. */
  warnings: string[];
  /** Its build has clashed with another variant's. To start it early again would risk the whole tree. */
  waitsForTurn: boolean;
}

/** Most commands share most inputs, so the file has each input once and refers to it by number. */
type StoredRecord = Omit<TreeRecord, 'states' | keyof Footprints> &
  Footprints<number> & { states: [Input, string][] };

function withInputs<A, B>(steps: Footprints<A>, convert: (input: A) => B): Footprints<B> {
  const one = (step: Footprint<A>): Footprint<B> => ({ ...step, inputs: step.inputs.map(convert) });
  return { configure: one(steps.configure), commands: steps.commands.map(one) };
}

export function readTreeRecord(file: string): TreeRecord | undefined {
  try {
    const [checksum, json = ''] = readFileSync(file, 'utf8').split('\n');
    if (checksum !== sha256(json)) return undefined;
    const stored = JSON.parse(json) as StoredRecord;
    const steps = withInputs(stored, (number) => stored.states[number]?.[0] as Input);
    return { ...stored, ...steps, states: new Map(stored.states) };
  } catch {
    return undefined;
  }
}

export function writeTreeRecord(file: string, record: TreeRecord): void {
  const states = [...record.states];
  const numbers = new Map(states.map(([input], number) => [input, number]));
  const steps = withInputs(record, (input) => numbers.get(input) as number);
  const json = JSON.stringify({ ...record, ...steps, states } satisfies StoredRecord);
  replaceFile(file, `${sha256(json)}\n${json}`);
}
