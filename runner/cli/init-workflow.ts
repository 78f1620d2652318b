// Adapts the workflow in init-files/, which takes kit-rt from npm files, to a repository.
import { UserError } from '../model/errors.ts';

/** Every such value is a plain string in YAML, and holds no expression of GitHub's. */
const ACTION_REFERENCE = /^[a-z\d][\w-]*(?:\/[\w.-]+)+@\w[\w+-]*(?:[./][\w+-]+)*$/i;

const CHECKOUT = /^ {6}- uses: actions\/checkout@.*\n/gm;
const NPM_STEPS = /^ {6}- uses: actions\/setup-node@.*\n(?: {8}.*\n)* {6}- run: npm ci\n/gm;
const NPM_ACTION = '      - uses: ./node_modules/kit-rt\n';

export function parseActionReference(text: string): string {
  if (ACTION_REFERENCE.test(text) && !/\/\.{1,2}[/@]/.test(text)) return text;
  throw new UserError(
    `--action ${JSON.stringify(text)} is not of the form OWNER/REPO@REF. Give the GitHub repository that holds kit-rt, and a tag, branch or commit after the @.`,
  );
}

export function withRemoteAction(workflow: string, action: string): string {
  const step = `      - uses: ${action}\n`;
  return workflow
    .replace(/^#.*/, '# The action builds kit-rt once, and later jobs take it from the cache.')
    .replace(NPM_STEPS, (steps: string, at: number, text: string) =>
      text.startsWith(NPM_ACTION, at + steps.length)
        ? ''
        : `${step}        with:\n          run-tests: false\n`,
    )
    .replace(NPM_ACTION, step)
    .replaceAll('node_modules/.bin/kit-rt', 'kit-rt');
}

export const withSubmodules = (workflow: string): string =>
  workflow.replace(CHECKOUT, '$&        with:\n          submodules: recursive\n');
