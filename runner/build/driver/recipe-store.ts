import type { Slots } from '../../host/process/slots.ts';
import { memo } from '../../model/collections.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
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

  #searchPath({ compiler, language, compileFlags }: DriverCall): Promise<SearchPath | undefined> {
    // Plain assembly is not preprocessed, so every language but C++ uses the search path of C.
    const asked = language === 'c++' ? language : 'c';
    const deciding = compileFlags.filter((flag) => !KEEPS_SEARCH_PATH.test(flag));
    return memo(this.#searchPaths, JSON.stringify([compiler.path, asked, deciding]), () =>
      askForSearchPath(this.#toolRunner, compiler, asked, compileFlags),
    );
  }
}
