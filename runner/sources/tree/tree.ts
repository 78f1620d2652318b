import path from 'node:path';
import { wasSavedSince } from '../../host/cache/digest.ts';
import { isFile, statOf } from '../../host/files/files.ts';
import { isInside } from '../../host/files/paths.ts';
import type { FileUses } from '../../host/process/file-uses.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { isSourceCode } from '../../model/text/language.ts';
import { failureOfStep } from './first-error.ts';
import type { TreeParts } from './parts.ts';
import { createdForVariant, type CommandKind } from './record/creations.ts';
import { pathOfInput } from './record/inputs.ts';
import type { TreePlace } from './record/stale.ts';
import type { TreeRecord } from './record/tree-record.ts';
import type { FailedStep } from './steps.ts';

/** One project, configured and built for one variant. */
export class BuildTree {
  readonly parts: TreeParts;
  /** The build system's list of tests, as JSON. It is only valid while there is no `failure`. */
  listing = '';
  failure: BuildFailure | undefined;
  record: TreeRecord | undefined;
  readonly #place: TreePlace;
  readonly #openedAt = Date.now();
  #seenWrites: number | undefined;

  constructor(parts: TreeParts) {
    const { layout, sources, built } = (this.parts = parts);
    const { build, tree } = layout;
    const isIgnored = (file: string): boolean =>
      isInside(build, file)
        ? file.startsWith(`${build}/.ninja_`)
        : isInside(tree, file) || sources.isOutputOfRun(file);
    this.#place = {
      build,
      isIgnored,
      isAmongSources: (file) => sources.owns(file),
      isCreation: (file) => built.has(file),
    };
  }

  /** The files outside the tree that the build has written. */
  get writtenOutside(): string[] {
    const { configure, commands = [] } = this.record ?? {};
    return [configure ?? [], commands]
      .flat()
      .flatMap(({ made }) => made)
      .filter((file) => !isInside(this.#place.build, file));
  }

  /** The project's files that configuring or building has read. */
  get sourceFiles(): string[] {
    const { sources } = this.parts;
    return [...(this.record?.states.keys() ?? [])]
      .filter((input) => input.startsWith('content'))
      .map(pathOfInput)
      .filter((file) => !isInside(this.#place.build, file) && sources.owns(file))
      .filter((file) => file === path.resolve(file) && statOf(file)?.isFile());
  }

  get isCurrent(): boolean {
    return this.#seenWrites === this.parts.sources.writes;
  }

  /** Brings the tree up to date. Later calls do so again only if another tree may have spoilt it. */
  async update(): Promise<void> {
    const { sources, built, layout, keepLog, warn, turn } = this.parts;
    // Each variant sets such files aside, and makes its own.
    if (!built.isEmpty) turn.share();
    if (this.isCurrent) return;
    this.#seenWrites = undefined;
    const startedAt = Date.now();
    const settled = await this.parts.driver.settle(this.parts, this.#place);
    this.record = settled.record;
    const failed = settled.failed ?? (await this.#list());
    const hasWritten = this.writtenOutside.some((file) => wasSavedSince(statOf(file), startedAt));
    if (hasWritten || (failed && !this.record)) sources.writes++;
    this.#seenWrites = sources.writes;
    for (const message of this.record?.warnings ?? []) warn(message);
    for (const file of built.restoreEdits())
      warn(
        `The build unpacked or copied ${file} again, and so ran without your edit, which is back now.`,
      );
    const needed =
      failed &&
      built.missing.find(
        (file) => failed.output.includes(path.basename(file)) && isSourceCode(file),
      );
    if (needed)
      warn(
        `${needed} was set aside, since an earlier build made it. If it is now a source file, edit it or add it to git.`,
      );
    this.failure = failed && {
      ...failureOfStep(failed, {
        build: layout.build,
        source: sources.folder,
        root: this.parts.root,
      }),
      log: keepLog(layout.log),
    };
    if (!failed && isFile(layout.configureLog)) keepLog(layout.configureLog);
  }

  /** Makes the next `update` check the tree again. */
  distrust(): void {
    this.#seenWrites = undefined;
  }

  /** Lists what a step or a test has created among the sources for this variant. */
  noteCreations(uses: FileUses, kind: CommandKind): void {
    const { layout, scripts, sources, built, turn } = this.parts;
    const created = createdForVariant(uses, kind, {
      ...this.#place,
      tree: layout.tree,
      startedAt: this.#openedAt,
      isTool: (file) => String(scripts.files[file]).startsWith('#!'),
    });
    if (!created.some(({ files }) => files.length > 0)) return;
    turn.share();
    for (const one of created) built.add(one);
    sources.writes++;
  }

  async #list(): Promise<FailedStep | undefined> {
    const answer = await this.parts.driver.listTests(this.parts.steps);
    if (typeof answer !== 'string') return answer;
    this.listing = answer;
    return undefined;
  }
}
