import { changesBetween, isWorse } from '../../report/compare/changes.ts';
import { drawComparison } from '../../report/compare/draw.ts';
import { runProblemsOf } from '../../report/content/headline.ts';
import { loadReport } from '../../report/folder/load.ts';
import { print } from '../../report/terminal/screen.ts';

/** Returns 2 if either report cannot be trusted, 1 if a result is worse, else 0. */
export function compare(oldFolder: string, newFolder: string): number {
  const [old, now] = [loadReport(oldFolder), loadReport(newFolder)];
  const changes = changesBetween(old, now);
  const problems = [
    ...runProblemsOf(old).map((trouble) => `${oldFolder}: ${trouble}`),
    ...runProblemsOf(now).map((trouble) => `${newFolder}: ${trouble}`),
  ];
  print(drawComparison(old, now, changes, problems));
  if (problems.length > 0) return 2;
  return changes.some(isWorse) ? 1 : 0;
}
