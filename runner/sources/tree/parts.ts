import { mkdirSync, writeFileSync } from 'node:fs';
import type { WriteLimits } from '../../host/process/tracer.ts';
import { removeTree, type Workspace } from '../../host/process/workspace.ts';
import type { ProjectFiles } from './project-files.ts';
import type { BuiltAmongSources } from './record/built-among-sources.ts';
import type { Steps } from './steps.ts';
import type { SystemDriver } from './system.ts';
import { writeToolScripts, type ToolScripts } from './tools/compiler-scripts.ts';
import type { VariantTurn } from './turns/variant-turn.ts';

/** The places inside a tree's folder. */
export const layoutOf = (
  tree: string,
): Record<
  'tree' | 'build' | 'oldBuild' | 'toolsFolder' | 'tallies' | 'record' | 'log' | 'configureLog',
  string
> => ({
  tree,
  build: `${tree}/build`,
  oldBuild: `${tree}/old-build`,
  toolsFolder: `${tree}/tools`,
  tallies: `${tree}/tallies`,
  record: `${tree}/record`,
  log: `${tree}/build.log`,
  configureLog: `${tree}/configure.log`,
});

export interface TreeParts {
  layout: ReturnType<typeof layoutOf>;
  sources: ProjectFiles;
  built: BuiltAmongSources;
  driver: SystemDriver;
  scripts: ToolScripts;
  steps: Steps;
  turn: VariantTurn;
  workspace: Workspace;
  /** The folder from which the project is configured. */
  root: string;
  /** How many commands the builds of all variants run at once. */
  buildJobs: number;
  /** A digest of the tools, the options and the environment. A tree made with others is made again. */
  identity: string;
  /** The environment of the build, which the tests inherit too. */
  env: Record<string, string>;
  /** A project that is built in a copy may not change the originals. */
  writeLimits: WriteLimits;
  /** The user's folder of which the tree has a copy, if it has one. */
  copiedFolder: string | undefined;
  /** Copies a log to where it will last, and returns that path. */
  keepLog: (log: string) => string;
  warn: (message: string) => void;
}

/** Writes the compiler scripts and the driver's files afresh. */
export function writeTools({ layout, scripts, driver }: TreeParts): void {
  removeTree(layout.toolsFolder);
  mkdirSync(layout.toolsFolder);
  writeToolScripts(scripts);
  for (const [file, content] of Object.entries(driver.files))
    writeFileSync(file, content, { mode: content.startsWith('#!') ? 0o777 : 0o666 });
}
