import { readdirSync } from 'node:fs';
import path from 'node:path';
import { isFolder, statOf } from '../host/files/files.ts';
import type { FrameworkReport } from '../model/framework-report.ts';
import type { Execution } from '../platforms/executor.ts';
import { parseCmockaErrors } from './cmocka-errors.ts';
import { parseCmockaStandard } from './cmocka-standard.ts';
import { parseCmockaSubunit } from './cmocka-subunit.ts';
import { parseCmockaTap } from './cmocka-tap.ts';
import { parseCmockaXml } from './cmocka-xml.ts';
import { overlayReports } from './combine-reports.ts';
import type { FrameworkRun } from './framework-runs.ts';
import { readOutputFile } from './guest-files.ts';
import { uncolouredLines } from './lines.ts';
import { findPrintedReports, type PrintedReport } from './printed-reports.ts';

const FORMAT_VARIABLE = 'CMOCKA_MESSAGE_OUTPUT';
const NOTHING = Buffer.alloc(0);
/** A file's time comes from a coarser clock than a run's. */
const CLOCK_TICK_MS = 20;

const valueIn = ({ env }: FrameworkRun, variable: string): string =>
  env.findLast(([name]) => name === variable)?.[1] ?? '';

const formatsAskedOf = (run: FrameworkRun): string[] =>
  valueIn(run, FORMAT_VARIABLE).toLowerCase().split(',');

/**
 * Reads every format, since a program may choose one itself. Other tools print lines like those of
 * TAP and subunit, so those need a test that ends, unless `asked` names them.
 */
export function parseCmocka(
  stdout: Buffer,
  stderr: Buffer,
  asked: string[],
  areErrorsUnsure = false,
): PrintedReport | undefined {
  const out = (): Iterable<string> => uncolouredLines(stdout);
  const errors = parseCmockaErrors(out(), uncolouredLines(stderr));
  const standard = parseCmockaStandard(out(), errors, areErrorsUnsure);
  const ifMeant = (format: string, parse: typeof parseCmockaTap): PrintedReport | undefined => {
    const report = asked.includes(format) || !standard ? parse(out()) : undefined;
    return asked.includes(format) || report?.summaries ? report : undefined;
  };
  const found = [
    standard,
    ifMeant('tap', parseCmockaTap),
    ifMeant('subunit', parseCmockaSubunit),
    // cmocka prints its XML to standard error if the file for it is there already.
    parseCmockaXml(out()) ?? parseCmockaXml(uncolouredLines(stderr)),
  ].filter((report) => report !== undefined);
  const report = overlayReports(found);
  return (
    report && {
      ...report,
      summaries: found.reduce((sum, { summaries }) => sum + summaries, 0),
      isPartial: found.some(({ isPartial }) => isPartial),
    }
  );
}

/** The XML files that this run may have written. In their name, `%g` stands for a group's. */
function xmlFilesOf(run: FrameworkRun): string[] {
  const named = formatsAskedOf(run).includes('xml') && valueIn(run, 'CMOCKA_XML_FILE');
  if (!named) return [];
  const { dir, base } = path.parse(path.resolve(run.cwd, named));
  const [start = '', ...rest] = base.split('%g');
  const fits = (name: string): boolean =>
    rest.length === 0 ? name === base : name.startsWith(start) && name.endsWith(rest.at(-1) ?? '');
  return (isFolder(dir) ? readdirSync(dir).filter(fits) : [])
    .map((name) => path.join(dir, name))
    .filter((file) => (statOf(file)?.mtimeMs ?? 0) >= run.notBefore - CLOCK_TICK_MS);
}

function readCmockaFiles(run: FrameworkRun): PrintedReport | undefined {
  const outputs = [run.readOwnOutput(), ...xmlFilesOf(run).map(readOutputFile)];
  const written = outputs.flatMap((output) => (output ? [output, Buffer.from('\n')] : []));
  return parseCmocka(Buffer.concat(written), NOTHING, formatsAskedOf(run));
}

export function readCmockaRuns(
  runs: FrameworkRun[],
  execution: Execution,
): Promise<FrameworkReport | undefined> {
  // Of a long standard error, the lines that tell of a failure are kept even from the middle.
  const stderr = Buffer.from(execution.stderr.text(Infinity, true));
  const areErrorsUnsure =
    !execution.stderr.isWhole || (runs.length > 1 && runs.some(({ isRedirected }) => isRedirected));
  const asked = runs.flatMap(formatsAskedOf);
  const shown = parseCmocka(execution.stdout.bytes(), stderr, asked, areErrorsUnsure);
  return findPrintedReports(
    {
      title: 'cmocka',
      readFiles: readCmockaFiles,
      async rerun({ ask, args }) {
        const answer = await ask(args, 'rerun', [[FORMAT_VARIABLE, 'STDOUT']]);
        const report = parseCmocka(answer.stdout.bytes(), answer.stderr.bytes(), []);
        return { answer, report };
      },
      isDiverted: (run) => formatsAskedOf(run).includes('xml'),
      flushesFirstLine: true,
    },
    shown,
    runs,
    execution,
  );
}
