import type { Slots } from '../host/slots.ts';
import type { IncludeScanner } from './includes.ts';
import type { LinkShells } from './link-shells.ts';
import type { Objects } from './objects.ts';
import type { Recipes } from './recipes.ts';
import type { Attempt } from './toolchain.ts';
import type { Tools } from './tools.ts';

/** What the builds of one run share. */
export interface BuildContext {
  tools: Tools;
  slots: Slots;
  scanner: IncludeScanner;
  recipes: Recipes;
  objects: Objects;
  links: LinkShells;
  isPlain: boolean;
}

/** One way of making a program. */
export interface Method {
  /** Covers all that the program depends on. Undefined where that is not known. */
  key: string | undefined;
  /** The sources and headers. */
  scanned: string[];
  /** Libraries and other files that the commands name. */
  named: string[];
  /** Commands that give the same program, for the record. */
  commands(): string[][];
  /** Work that is shared with other programs. It takes its own slots. */
  prepare(): Promise<void>;
  /** The rest, in the caller's slot. */
  make(program: string): Promise<Attempt>;
}
