import type { Slots } from '../../host/process/slots.ts';
import { memo } from '../../model/collections.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import { askForSearchPath, type SearchPath } from './driver-jobs.ts';
import { learnRecipe, type DriverCall, type Recipe } from './recipe.ts';

/** Levels, macros and warnings, which leave the folders that a compiler searches as they are. */
const KEEPS_SEARCH_PATH = /^-(?:O|[DU].|W(?!p,)|w$|std=)/;

/** Holds each recipe once, however many cases ask for it. */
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
    // Plain assembly has no preprocessor to ask.
    const asked = language === 'c++' ? language : 'c';
    const deciding = compileFlags.filter((flag) => !KEEPS_SEARCH_PATH.test(flag));
    return memo(this.#searchPaths, JSON.stringify([compiler.path, asked, deciding]), () =>
      askForSearchPath(this.#toolRunner, compiler, asked, compileFlags),
    );
  }
}
