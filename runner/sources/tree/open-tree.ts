import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { optionsAffecting } from '../../config/settings.ts';
import { cacheKeyOf, digestOf, stampOf } from '../../host/cache/digest.ts';
import { realFileOf, realFolderOf } from '../../host/files/files.ts';
import { tryLockFolder } from '../../host/files/lock.ts';
import { absoluteFlags } from '../../host/files/paths.ts';
import { hideValuesOf } from '../../host/inherited.ts';
import type { GuestRules } from '../../host/process/tracer.ts';
import { removeTree } from '../../host/process/workspace.ts';
import { memo } from '../../model/collections.ts';
import { Cancelled, UserError } from '../../model/errors.ts';
import { compareText } from '../../model/text/words.ts';
import type { Variant } from '../../model/variant.ts';
import type { CrossTools } from '../../toolchain/cross/cross-tools.ts';
import { fetchedVersionsOf } from '../../toolchain/packages/manifest.ts';
import type { Toolchain } from '../../toolchain/toolchain.ts';
import type { SourceContext } from '../context.ts';
import { boardBuildOf } from './board-build.ts';
import {
  copyIn,
  findGitFolders,
  listOriginals,
  reachableOriginals,
  type Originals,
} from './copy/originals.ts';
import { logKeeper } from './kept-log.ts';
import { layoutOf } from './parts.ts';
import { ProjectFiles } from './project-files.ts';
import type { Project } from './project.ts';
import { BuiltAmongSources } from './record/built-among-sources.ts';
import { Steps } from './steps.ts';
import { type Preset } from './system.ts';
import { withCounting } from './tests/project-counts.ts';
import { findingsObjectOf } from './tests/findings.ts';
import { portableFolders, toolScripts } from './tools/compiler-scripts.ts';
import { inheritedEnvOf } from './tools/inherited-env.ts';
import { BuildTree } from './tree.ts';
import type { VariantTurn } from './turns/variant-turn.ts';

const LOCK_POLL_MS = 200;
const NO_PRESET: Preset = { defines: [], env: {}, warnings: [] };

/** Opens the build trees of one project. They stay locked until the run ends. */
export class TreeOpener {
  readonly sources: ProjectFiles;
  readonly #context: SourceContext;
  readonly #project: Project;
  readonly #warnings = new Set<string>();
  readonly #folders = new Map<string, Promise<string>>();
  #originals: Promise<Originals> | undefined;
  #built: Promise<BuiltAmongSources> | undefined;

  constructor(context: SourceContext, project: Project) {
    const { settings, toolRunner } = context;
    this.#context = context;
    this.#project = project;
    this.sources = new ProjectFiles(project.folder, settings, toolRunner.workspace.scratch);
  }

  async open(
    variant: Variant,
    turn: VariantTurn,
    toolchain: Toolchain,
    tools: CrossTools,
    guestRulesFor: (tree: string) => GuestRules,
  ): Promise<BuildTree> {
    const { settings, toolRunner, showProgress } = this.#context;
    const { root, sanitizers, coverage } = settings;
    const project = this.#project;
    const [cflags = [], ldflags = []] = [settings.cflags, settings.ldflags].map((flags) =>
      absoluteFlags(flags, root),
    );
    // Builds and tests write among the sources, so two runs take turns even if they share no tree.
    const built = await (this.#built ??= this.#lockSources());

    const name = digestOf(
      project.system.option,
      project.folder,
      [...project.defines, ...(project.preset === undefined ? [] : [project.preset])],
      variant.tuple.name,
      variant.name,
      tools.cc,
      cflags,
      ldflags,
      sanitizers,
      ...project.configureArgs,
      ...(coverage ? ['--coverage'] : []),
    );
    const sanitizing =
      sanitizers.length > 0 && !toolchain.parts
        ? { sanitizers, handlers: await findingsObjectOf(toolRunner, tools, sanitizers) }
        : undefined;
    // A variant whose early build was dropped comes here again.
    const layout = layoutOf(
      await memo(this.#folders, name, () => this.#takeFolder(`tree-${name.slice(0, 16)}`)),
    );
    if (layout.tree.includes(':'))
      throw new UserError(
        `a project cannot be built in ${layout.tree}, since a folder with a ":" cannot be on the PATH. Choose another --cache-dir.`,
      );
    const originals = project.system.buildsInCopy
      ? await (this.#originals ??= this.#listOriginals())
      : undefined;
    // Stacks then name the user's own files.
    const mapping = originals
      ? [`-fdebug-prefix-map=${copyIn(layout.build)}=${originals.top}`]
      : [];
    const flags = { opt: variant.opt, cflags: [...mapping, ...cflags], ldflags, sanitizing };
    const extended =
      (await boardBuildOf(this.#context, toolchain, flags, layout.toolsFolder)) ??
      (coverage ? await withCounting(toolRunner, tools, flags, layout) : undefined);
    const scripts = toolScripts(tools, extended?.flags ?? flags, layout.toolsFolder);
    Object.assign(scripts.files, extended?.objects);
    // Programs count only while this folder exists, and those that the build runs must not count.
    removeTree(layout.tallies);
    const inherited = inheritedEnvOf(toolRunner.env, tools);
    const preset = await this.#readPreset(inherited);
    const driver = project.system.drive({
      ...layout,
      project,
      presetDefines: preset.defines,
      scripts,
      root,
      originals,
    });
    const guestRules = guestRulesFor(layout.tree);
    const env = { ...inherited, ...preset.env, ...scripts.env, ...driver.env };
    // A preset's PATH goes behind the tuple's tools.
    if (preset.env['PATH']) env['PATH'] = `${scripts.commandFolder}:${preset.env['PATH']}`;
    const label = `${variant.tuple.name} ${variant.name}`;
    // Nothing shows which variables a step has read, so all of them count. The files that it uses,
    // the tools among them, are in the tree's record.
    const identity = cacheKeyOf(
      [scripts.files, driver.files, driver.identity, guestRules, root, portableFolders()],
      Object.entries(env).toSorted(([a], [b]) => compareText(a, b)),
      guestRules.emulator.slice(0, 1).map(stampOf),
      fetchedVersionsOf(variant.tuple),
      process.umask(),
      optionsAffecting(settings, 'build'),
    );
    const { workspace } = toolRunner;
    // The build's messages are read in English.
    const buildEnv = { ...env, LANGUAGE: 'C' };
    const writeLimits = originals
      ? {
          readOnlyFolders: reachableOriginals(originals),
          writableFolders: [layout.tree, workspace.scratch, tmpdir()].map(realFolderOf),
        }
      : {};
    const steps = new Steps({
      workspace,
      turn,
      tree: layout.tree,
      guestRules,
      writeLimits,
      env: buildEnv,
      cpuinfo: scripts.cpuinfo,
      log: layout.log,
      silenceMs: project.silenceMs,
      plain: settings.plain,
      forkedTools: llvmToolsIn(tools),
      label,
      showProgress,
      onUses: (uses) => tree.noteCreations(uses, 'building'),
    });
    const tree: BuildTree = new BuildTree({
      layout,
      sources: this.sources,
      built,
      driver,
      scripts,
      steps,
      turn,
      workspace,
      root,
      buildJobs: project.buildJobs,
      identity,
      env,
      writeLimits,
      copiedFolder: originals?.top,
      keepLog: logKeeper(settings, label),
      warn: (message) => this.#warnOnce(message),
    });
    return tree;
  }

  async #listOriginals(): Promise<Originals> {
    const { workspace, settings } = this.#context;
    const { folder, system } = this.#project;
    const listed = await listOriginals(workspace, folder, this.sources);
    return {
      ...listed,
      gitFolders: await findGitFolders(workspace, listed),
      keepsStages: settings.cacheDir !== undefined,
      takeSharedFolder: () => {
        const name = digestOf(system.option, folder);
        return memo(this.#folders, name, () => this.#takeFolder(`tree-${name.slice(0, 16)}`));
      },
    };
  }

  async #readPreset(env: Record<string, string>): Promise<Preset> {
    const project = this.#project;
    if (project.preset === undefined || !project.system.readPreset) return NO_PRESET;
    const preset = await project.system.readPreset(project, this.#context.toolRunner, env);
    hideValuesOf(preset.env);
    for (const message of preset.warnings) this.#warnOnce(message);
    return preset;
  }

  #warnOnce(message: string): void {
    if (!this.#warnings.has(message)) this.#context.warn(message);
    this.#warnings.add(message);
  }

  async #lockSources(): Promise<BuiltAmongSources> {
    const unlock = await this.#waitFor(() => tryLockFolder(this.#project.folder));
    const { workspace } = this.#context.toolRunner;
    workspace.onClose(unlock);
    return new BuiltAmongSources(this.#project.folder, workspace);
  }

  async #takeFolder(name: string): Promise<string> {
    const { cache, workspace } = this.#context.toolRunner;
    const { folder, release } = await this.#waitFor(() => cache.tryTakeTree(name));
    workspace.onClose(release);
    return realpathSync(folder ?? workspace.newFolder());
  }

  async #waitFor<T>(tryTake: () => T | undefined): Promise<T> {
    const { toolRunner, showProgress } = this.#context;
    try {
      for (;;) {
        if (toolRunner.workspace.isCancelled) throw new Cancelled();
        const taken = tryTake();
        if (taken) return taken;
        showProgress(`waiting for another kit-rt that is using ${this.#project.folder}`);
        await sleep(LOCK_POLL_MS);
      }
    } finally {
      showProgress(undefined);
    }
  }
}

/** Only these are known to do nothing before `main` that a fork could not share. */
function llvmToolsIn({ compiler, cc }: CrossTools): string[] {
  const linkers = cc.flatMap((word) => /^--ld-path=(.+)/s.exec(word)?.[1] ?? []);
  return [compiler.path, ...linkers]
    .map(realFileOf)
    .filter((file) => /\/(?:clang(?:-[\d.]+)?|lld)$/.test(file));
}
