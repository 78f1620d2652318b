import { succeeded } from '../host/process/child.ts';
import type { Slots } from '../host/process/slots.ts';
import { chunksOf, groupBy, unique } from '../model/collections.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import { LIST_OPTIONS, listedHeaders } from './batch/header-report.ts';
import { inputArguments } from './compiler-flags.ts';
import { parseMakeRules, RULES_ONLY, splitOffRules } from './inputs/make-rules.ts';
import type { HeaderQuery } from './method.ts';

const SOURCES_PER_COMMAND = 100;
const MOST_TEXT = 64 * 2 ** 20;

/** Lists every header that the sources include, by running only the preprocessor. */
export async function askForHeaders(
  toolRunner: ToolRunner,
  slots: Slots,
  queries: HeaderQuery[],
): Promise<string[]> {
  const listed = queries.flatMap((query) => ('headers' in query ? query.headers : []));
  const askable = queries.filter((query) => 'command' in query);
  const groups = groupBy(askable, ({ command }) => command.join('\0'));
  const asked = [...groups.values()].flatMap((group) => {
    const [{ command, isFrontEnd }] = group;
    const ask = isFrontEnd ? askFrontEnd : askDriver;
    const chunks = chunksOf(unique(group.map(({ source }) => source)), SOURCES_PER_COMMAND);
    return chunks.map((chunk) => slots.use('compile', () => ask(toolRunner, command, chunk)));
  });
  return unique([...listed, ...(await Promise.all(asked)).flat()]);
}

/** Preprocesses all the sources in one `clang -cc1`. The driver would start one for each. */
async function askFrontEnd(
  toolRunner: ToolRunner,
  command: string[],
  sources: string[],
): Promise<string[]> {
  const preprocess = command.map((word) => (word === '-emit-obj' ? '-Eonly' : word));
  const asked = [...preprocess, '-w', ...LIST_OPTIONS, ...sources];
  const finished = await toolRunner.run(asked, { stdoutLimit: MOST_TEXT });
  if (succeeded(finished) || sources.length === 1) return listedHeaders(finished.stdout.text());
  // After a missing header, clang may not follow the includes of later sources. Each half is
  // therefore tried again separately.
  const half = Math.ceil(sources.length / 2);
  return [
    ...(await askFrontEnd(toolRunner, command, sources.slice(0, half))),
    ...(await askFrontEnd(toolRunner, command, sources.slice(half))),
  ];
}

async function askDriver(
  toolRunner: ToolRunner,
  command: string[],
  sources: string[],
): Promise<string[]> {
  const files = sources.map((source) => toolRunner.snapshot.locate(source));
  const asked = [...command, ...RULES_ONLY, ...inputArguments(files, toolRunner.root)];
  const { stdout } = await toolRunner.run(asked, { stdoutLimit: MOST_TEXT });
  const { rules } = splitOffRules(stdout.text());
  return parseMakeRules(rules, (name) => toolRunner.snapshot.isFile(name)).flat();
}
