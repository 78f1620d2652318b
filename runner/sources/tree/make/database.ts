// Reads the rules that `make --print-data-base` prints.
import type { FailedStep, Steps } from '../steps.ts';

export interface MakeRule {
  prerequisites: string[];
  hasRecipe: boolean;
}

const RULE_LINE = /^([^\s#:=%][^\s:=]*)::?(?: (?!.*=)(.*))?$/m;

/** Gives each target that the Makefile has a rule for. A mere file or folder of that name has none. */
export function readMakeRules(database: string): Map<string, MakeRule> {
  const rules = new Map<string, MakeRule>();
  const files = database.slice(database.lastIndexOf('\n# Files\n'));
  for (const entry of files.split('\n\n')) {
    const [, name, list = ''] = RULE_LINE.exec(entry) ?? [];
    if (name === undefined || entry.includes('# Not a target:')) continue;
    const earlier = rules.get(name);
    rules.set(name, {
      prerequisites: [
        ...(earlier?.prerequisites ?? []),
        ...list.split(' ').filter((word) => word && word !== '|'),
      ],
      hasRecipe: earlier?.hasRecipe || entry.includes('\n#  recipe to execute'),
    });
  }
  return rules;
}

/** `make` is the command with its variables. Nothing is built, since the goal is one of kit-rt's own. */
export async function askForRules(
  steps: Steps,
  make: string[],
  folder: string,
): Promise<Map<string, MakeRule> | FailedStep> {
  const question = [
    '--print-data-base',
    '--no-builtin-rules',
    '--eval=.kit-rt-goal: ;',
    '.kit-rt-goal',
  ];
  const answer = await steps.ask([...make, ...question], folder);
  // The rest of the answer has every variable of the environment.
  return typeof answer === 'string'
    ? readMakeRules(answer)
    : { ...answer, output: answer.output.split(/^# GNU Make /m)[0] ?? '' };
}

/** A name that is only in `.PHONY` has a rule too, which does nothing. */
export const doesSomething = (rule: MakeRule | undefined): boolean =>
  rule !== undefined && (rule.hasRecipe || rule.prerequisites.length > 0);
