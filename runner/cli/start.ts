// The `kit-rt` command. It loads the bundle from V8's code cache, which is quicker than compiling it.
import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

const bundle = `${__dirname}/cli.js`;
// V8 refuses a cache from another build of Node, and then compiles as usual.
const codeCache = `${__dirname}/cli.${process.version}-${process.arch}.cache`;

const script = new Script(readFileSync(bundle, 'utf8'), {
  filename: bundle,
  cachedData: existsSync(codeCache) ? readFileSync(codeCache) : undefined,
});
const main = script.runInThisContext() as (...environment: unknown[]) => void;
main(require, (name: string): Promise<unknown> => import(name), bundle, __dirname);
