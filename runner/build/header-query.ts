import { succeeded } from '../host/process/child.ts';
import type { Slots } from '../host/process/slots.ts';
import { chunksOf, memo, unique } from '../model/collections.ts';
import type { ToolRunner } from '../toolchain/tool-runner.ts';
import { LIST_OPTIONS, listedHeaders } from './batch/header-report.ts';
import { inputArguments } from './compiler-flags.ts';
import { parseMakeRules, RULES_TO_STDOUT, splitOffRules } from './inputs/make-rules.ts';
import type { HeaderQuery } from './method.ts';

const SOURCES_PER_COMMAND = 100;
const MOST_TEXT = 64 * 2 ** 20;

/** Lists every header that the sources include, by running only the preprocessor. */
export async function askForHeaders(
  toolRunner: ToolRunner,
  slots: Slots,
  queries: HeaderQuery[],
): Promise<string[]> {
  const headers = new Set<string>();
  const groups = new Map<string, { command: string[]; isFrontEnd: boolean; sources: string[] }>();
  for (const query of queries) {
    if ('headers' in query) for (const header of query.headers) headers.add(header);
    else {
      const group = memo(groups, query.command.join('\0'), () => ({ ...query, sources: [] }));
      group.sources.push(query.source);
    }
  }
  const asked = [...groups.values()].flatMap(({ command, isFrontEnd, sources }) =>
    chunksOf(unique(sources), SOURCES_PER_COMMAND).map((chunk) =>
      slots.use('compile', async () => {
        const found = await (isFrontEnd ? askFrontEnd : askDriver)(toolRunner, command, chunk);
        for (const header of found) headers.add(header);
      }),
    ),
  );
  await Promise.all(asked);
  return [...headers];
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
  const asked = [
    ...command,
    '-w',
    '-M',
    '-MG',
    ...RULES_TO_STDOUT,
    ...inputArguments(files, toolRunner.root),
  ];
  const { rules } = splitOffRules(
    (await toolRunner.run(asked, { stdoutLimit: MOST_TEXT })).stdout.text(),
  );
  return parseMakeRules(rules, (name) => toolRunner.snapshot.isFile(name)).flat();
}
