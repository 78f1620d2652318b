import { readlinkSync } from 'node:fs';
import path from 'node:path';
import { memo } from '../../model/collections.ts';
import { unlessThrown } from '../../model/errors.ts';

/** Linux gives up on a path after this many links. */
const MOST_LINKS = 40;

interface Route {
  /** The real path, whether or not anything is there. */
  end: string;
  /** The symbolic links that were followed. Changing any of them changes where the path leads. */
  links: string[];
}

/** Resolves the symbolic links in absolute paths as the kernel does, and caches each step. */
export class LinkFollower {
  readonly #routes = new Map<string, Route>();

  routeOf(file: string, depth = 0): Route {
    if (file === path.dirname(file)) return { end: file, links: [] };
    return memo(this.#routes, file, () => {
      const folder = this.routeOf(path.dirname(file), depth);
      const entry = path.join(folder.end, path.basename(file));
      const target = depth < MOST_LINKS ? unlessThrown(() => readlinkSync(entry)) : undefined;
      if (target === undefined) return { end: entry, links: folder.links };
      const next = path.isAbsolute(target) ? target : `${folder.end}/${target}`;
      const { end, links } = this.routeOf(next, depth + 1);
      return { end, links: [...folder.links, entry, ...links] };
    });
  }
}
