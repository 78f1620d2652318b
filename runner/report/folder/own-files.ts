// Tells the reports that any release of kit-rt wrote from a user's files of the same names.
import path from 'node:path';
import { linkStatOf, readStart, readText } from '../../host/files/files.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import { REPORT_FILES } from './names.ts';

const OPENING_BYTES = 1024;

/** Says whether kit-rt wrote a file, given how the file starts. */
export type Recognizer = (opening: string, file: string) => boolean;

/** Recognizes the page with this title, which comes after kit-rt's own security policy. */
export const pageTitled =
  (title: string): Recognizer =>
  (opening) =>
    new RegExp(`^\ufeff?<!doctype html>[^]*script-src 'sha256-[^]*<title>${title}`).test(opening);

/** A tool such as `jq` may have put the keys of a report in another order. */
function hasReportKeys(file: string): boolean {
  const keys = unlessThrown(() => Object.keys(JSON.parse(readText(file)) as object));
  return ['version', 'complete', 'runner', 'results'].every((key) => keys?.includes(key));
}

export const REPORT_RECOGNIZERS = {
  [REPORT_FILES.json]: (opening, file) =>
    /^\{\s*"version": ?\d+,\s*"complete": ?\w+,\s*"runner":/.test(opening) || hasReportKeys(file),
  [REPORT_FILES.junit]: (opening) => /^\ufeff?<\?xml .*\s*<testsuites name="kit-rt" /.test(opening),
  [REPORT_FILES.page]: pageTitled('kit-rt: '),
} satisfies Record<string, Recognizer>;

/** kit-rt writes no links. An empty file, as a power cut can leave, holds nothing to lose. */
function isUsers(file: string, isOurs: Recognizer): boolean {
  const stats = linkStatOf(file);
  if (!stats) return false;
  if (!stats.isFile()) return true;
  return stats.size > 0 && !isOurs(readStart(file, OPENING_BYTES).toString(), file);
}

/** Lists those of the named files in `out` that are the user's. */
export const usersFilesIn = (out: string, recognizers: Record<string, Recognizer>): string[] =>
  Object.entries(recognizers).flatMap(([name, isOurs]) =>
    isUsers(path.join(out, name), isOurs) ? path.join(out, name) : [],
  );

export class UsersFileInTheWay extends UserError {
  constructor(files: string[]) {
    super(
      `the results would replace ${files.join(' and ')}, which kit-rt did not write. Move what is in the way, or choose another results folder with --out.`,
    );
  }
}

export function refuseUsersFiles(out: string, recognizers: Record<string, Recognizer>): void {
  const files = usersFilesIn(out, recognizers);
  if (files.length > 0) throw new UsersFileInTheWay(files);
}
