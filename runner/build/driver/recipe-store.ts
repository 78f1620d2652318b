import type { Slots } from '../../host/process/slots.ts';
import { memo } from '../../model/collections.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import { ARCH_FOLDER } from '../compiler-flags.ts';
import { askForSearchPath, type SearchPath } from './driver-jobs.ts';
import { learnRecipe, type DriverCall, type Recipe } from './recipe.ts';

/** Matches flags that cannot change the header search path, such as `-O`, `-D` and `-W`. */
const KEEPS_SEARCH_PATH = /^-(?:O|[DU].|W(?!p,)|w$|std=)/;

/** Learns each recipe once, and shares it among all the tests that use the same flags. */
export class RecipeStore {
  readonly #toolRunner: ToolRunner;
  readonly #slots: Slots;
  readonly #recipes = new Map<string, Promise<Recipe | undefined>>();
  readonly #searchPaths = new Map<string, Promise<SearchPath | undefined>>();

  constructor(toolRunner: ToolRunner, slots: Slots) {
    this.#toolRunner = toolRunner;
    this.#slots = slots;
  }

  recipe(call: DriverCall): Promise<Recipe | undefined> {
    return memo(this.#recipes, JSON.stringify(call), () =>
      this.#slots.use('compile', () =>
        learnRecipe(this.#toolRunner, call, (asked) => this.#searchPath(asked)),
      ),
    );
  }

  async #searchPath(call: DriverCall): Promise<SearchPath | undefined> {
    const { compiler, language, compileFlags } = call;
    // Plain assembly is not preprocessed, so every language but C++ uses the search path of C.
    const asked = language === 'c++' ? language : 'c';
    // The runtime's search path is that of a case, plus its architecture's folder. Leaving that
    // folder out of the question lets both share one answer from the compiler.
    const archFlag = compileFlags.find((flag) => flag.startsWith(`-I${ARCH_FOLDER}/`));
    const flags = compileFlags.filter((flag) => flag !== archFlag);
    const deciding = flags.filter((flag) => !KEEPS_SEARCH_PATH.test(flag));
    const key = JSON.stringify([compiler.path, asked, deciding]);
    const found = await memo(this.#searchPaths, key, () =>
      askForSearchPath(this.#toolRunner, compiler, asked, flags),
    );
    if (!found || !archFlag) return found;
    return { ...found, headerFolders: [archFlag.slice('-I'.length), ...found.headerFolders] };
  }
}
