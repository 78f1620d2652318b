import { memo } from '../model/memo.ts';
import type { IncludeScanner } from './includes.ts';
import { learnRecipe, type Question, type Recipe } from './recipe.ts';
import { Runtime } from './runtime.ts';
import type { Toolchain } from './toolchain.ts';
import type { Tools } from './tools.ts';
import type { Slots } from '../host/slots.ts';

/** Holds each recipe and each runtime once, however many cases ask for it. */
export class Recipes {
  readonly #tools: Tools;
  readonly #scanner: IncludeScanner;
  readonly #slots: Slots;
  readonly #recipes = new Map<string, Promise<Recipe | undefined>>();
  readonly #runtimes = new Map<string, Promise<Runtime>>();

  constructor(tools: Tools, scanner: IncludeScanner, slots: Slots) {
    this.#tools = tools;
    this.#scanner = scanner;
    this.#slots = slots;
  }

  recipe(question: Question): Promise<Recipe | undefined> {
    return memo(this.#recipes, JSON.stringify(question), () =>
      this.#slots.use('compile', () => learnRecipe(this.#tools, question)),
    );
  }

  /** Undefined where the tuple brings its own. */
  runtime(toolchain: Toolchain): Promise<Runtime> | undefined {
    const { tuple, mode, compiler } = toolchain;
    if (!compiler || (mode === 'freestanding' && tuple.own?.runtime)) return undefined;
    return memo(this.#runtimes, [tuple.name, mode, compiler.path].join('\0'), () =>
      Runtime.plan(this.#tools, this.#scanner, toolchain, compiler),
    );
  }
}
