import { realpathSync } from 'node:fs';
import path from 'node:path';
import { digestOf, sha256 } from '../host/digest.ts';
import { isFile, readBytes } from '../host/files.ts';
import { isInside } from '../host/paths.ts';
import type { Stamps } from '../host/stamps.ts';
import { languageOf } from '../model/language.ts';
import { memo } from '../model/memo.ts';
import { isThinArchive, type SearchPath } from './flag-inputs.ts';
import { INCLUDE_FOLDER } from './flags.ts';

/** A source file with every header that it could reach. */
export interface Closure {
  /** Undefined if the source has inputs that cannot be followed, such as `#include MACRO`. */
  digest: string | undefined;
  files: string[];
  /** It has no pragma that could carry over to the next input of a batch. */
  isSelfContained: boolean;
}

interface Include {
  name: string;
  isQuoted: boolean;
  /** `#include_next`, which may land on any folder of the search path. */
  isNext: boolean;
}

interface Scanned {
  digest: string;
  includes: Include[];
  isOpaque: boolean;
  hasPragma: boolean;
  /** Outside any pair of `push` and `pop`. */
  hasDiagnosticPragma: boolean;
}

const INCLUDE =
  /(?:(?:#|%:)[ \t]*(?:include|import|embed)|__has_(?:include|embed))(_next)?[ \t(]*(?:"([^"\n]+)"|<([^>\n]+)>)/g;

const OPAQUE =
  /(?:^|\*\/)[ \t]*#[ \t]*(?:\/\*|(?:include(?:_next)?|import|embed)\b[ \t]*[^"<\s])|__has_include(?:_next)?[ \t]*\([ \t]*[^"<\s]|\.incbin\b|\.include[ \t]+\\?"|__(?:DATE|TIME|TIMESTAMP)__/m;

const PUSHED_AND_POPPED =
  /^# *pragma \w+ diagnostic push(?:(?!diagnostic push)[^])*?^# *pragma \w+ diagnostic pop/gm;

/**
 * Follows includes by reading the text, conditions aside. That finds more headers than the
 * compiler reads, never fewer, and it notices a new header that shadows an old one.
 */
export class IncludeScanner {
  readonly #root: string;
  readonly #stamps: Stamps;
  readonly #scanned = new Map<string, Scanned>();
  readonly #resolved = new Map<SearchPath, Map<string, string[]>>();
  readonly #closures = new Map<SearchPath, Map<string, Closure>>();

  constructor(root: string, stamps: Stamps) {
    this.#stamps = stamps;
    this.#root = root;
  }

  closureOf(source: string, searchPath: SearchPath): Closure {
    const known = memo(this.#closures, searchPath, () => new Map<string, Closure>());
    return memo(known, source, () => this.#follow(source, searchPath));
  }

  #follow(source: string, searchPath: SearchPath): Closure {
    const forced = languageOf(source) === 'linkable' ? [] : searchPath.forced;
    const files = new Set([
      source,
      ...forced.flatMap((name) =>
        this.#resolve({ name, isQuoted: true, isNext: false }, this.#root, searchPath),
      ),
    ]);
    const digests: string[] = [];
    let [isOpaque, isSelfContained] = [false, true];
    for (const file of files) {
      this.#stamps.note([file]);
      const scanned = memo(this.#scanned, file, () => scan(file));
      const isTrusted = [INCLUDE_FOLDER, ...searchPath.builtIn].some((folder) =>
        isInside(path.normalize(folder), file),
      );
      isOpaque ||= scanned.isOpaque && !isTrusted;
      isSelfContained &&= !(isTrusted ? scanned.hasDiagnosticPragma : scanned.hasPragma);
      digests.push(isTrusted ? file : path.relative(this.#root, file), scanned.digest);
      for (const include of scanned.includes) {
        for (const header of this.#resolve(include, path.dirname(file), searchPath))
          files.add(header);
      }
    }
    return {
      digest: isOpaque ? undefined : digestOf(digests),
      files: [...files],
      isSelfContained: isSelfContained && !isOpaque,
    };
  }

  #resolve(
    { name, isQuoted, isNext }: Include,
    includer: string,
    searchPath: SearchPath,
  ): string[] {
    const known = memo(this.#resolved, searchPath, () => new Map<string, string[]>());
    return memo(known, `${isQuoted ? includer : ''}\0${isNext}\0${name}`, () => {
      const folders = [...(isQuoted ? [includer, ...searchPath.quoted] : []), ...searchPath.angled];
      const found = folders
        .map((folder) => locate(path.resolve(this.#root, folder), name))
        .filter(isFile);
      // A folder given with both -I and -isystem loses its early place, so any user's header counts.
      const isUsers = (file: string): boolean =>
        !searchPath.builtIn.some((folder) => isInside(path.normalize(folder), file));
      return isNext || found.some(isUsers) ? found : found.slice(0, 1);
    });
  }
}

/** `..` is left to the system, which steps out of a linked folder's target and not out of the link. */
function locate(folder: string, name: string): string {
  if (!name.includes('..') || path.isAbsolute(name)) return path.resolve(folder, name);
  return isFile(`${folder}/${name}`) ? realpathSync.native(`${folder}/${name}`) : '';
}

function scan(file: string): Scanned {
  const bytes = readBytes(file);
  const isLinkable = languageOf(file) === 'linkable';
  const text = isLinkable ? '' : new TextDecoder().decode(bytes).replace(/\\\r?\n/g, '');
  return {
    digest: sha256(bytes),
    includes: Array.from(text.matchAll(INCLUDE), ([, next, quoted, angled]) => ({
      name: quoted ?? angled ?? '',
      isQuoted: quoted !== undefined,
      isNext: next !== undefined,
    })),
    isOpaque: isLinkable ? isThinArchive(file) : OPAQUE.test(text),
    hasPragma: /pragma(?![ \t]+once)/i.test(text),
    hasDiagnosticPragma: /pragma.*diagnostic/i.test(text.replace(PUSHED_AND_POPPED, '')),
  };
}
