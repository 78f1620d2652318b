// Plays variants against a made-up machine. Whatever overlaps, each must see what it would in turn.
import test from 'ava';
import fc from 'fast-check';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setImmediate as tick } from 'node:timers/promises';
import { Turns } from '../../../runner/sources/tree/turns/turns.ts';
import { VariantTurn } from '../../../runner/sources/tree/turns/variant-turn.ts';
import { SEEDED } from '../../helpers/cases.js';
import { project } from '../../helpers/project.js';

/** Stands for the supervisor: the command is a function, which asks where the tracer would. */
const workspace = {
  launch(command, { ownFolders, onQuestion }) {
    let [answer, isKilled, asks] = [() => {}, false, ownFolders !== undefined];
    const child = {
      proceed(howOften) {
        asks &&= howOften === 'once';
        answer();
      },
      cancel() {
        isKilled = true;
        answer();
      },
    };
    async function ask(question, subject) {
      await tick();
      if (asks && question && !isKilled)
        await new Promise((resolve) => {
          answer = resolve;
          onQuestion(child, question, subject);
        });
      if (isKilled) throw new Error('killed');
    }
    child.finished = command(ask);
    child.gone = child.finished.catch(() => {});
    return child;
  },
};

async function play(plans, mostAtOnce, folder) {
  const [turns, shared, reported, working] = [new Turns(mostAtOnce), [], [], new Set()];
  const contentOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8') : 'absent');
  let most = 0;
  const deeds = {
    wait: [undefined, () => ''],
    read: [undefined, () => shared.join()],
    write: ['share', (name) => shared.push(name)],
    look: ['look', (_, file) => contentOf(file)],
    make: ['change', (name, file) => writeFileSync(file, `${contentOf(file)} ${name}`)],
    remove: ['change', (_, file) => rmSync(file, { force: true })],
  };
  const seen = await Promise.all(
    plans.map((plan, name) => {
      const turn = new VariantTurn(turns);
      return turn.take(async () => {
        most = Math.max(most, working.add(name).size);
        const found = [];
        try {
          for (const [deed, entry] of plan) {
            const [[question, act], file] = [deeds[deed], `${folder}/${entry}`];
            const command = (ask) => ask(question, file).then(() => act(name, file));
            found.push(await turn.launch(workspace, command, { ownFolders: [] }).finished);
            turn.onceItCounts(() => reported.push(`${name} ${deed}`));
          }
        } finally {
          working.delete(name);
        }
        return found;
      });
    }),
  );
  const left = ['a', 'b', 'c'].map((entry) => contentOf(`${folder}/${entry}`));
  for (const entry of ['a', 'b', 'c']) rmSync(`${folder}/${entry}`, { force: true });
  return { outcome: { seen, shared, reported, left }, most };
}

test('variants see, change and report what they would one after another', async (t) => {
  const { tmp } = project(t);
  const deed = fc.constantFrom('wait', 'wait', 'read', 'read', 'write', 'look', 'make', 'remove');
  const plan = fc.array(fc.tuple(deed, fc.constantFrom('a', 'b', 'c')), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(plan, { minLength: 2, maxLength: 5 }),
      fc.integer({ min: 2, max: 4 }),
      async (plans, cores) => {
        const [plain, overlapped] = [await play(plans, 1, tmp), await play(plans, cores, tmp)];
        t.deepEqual(overlapped.outcome, plain.outcome);
        t.is(plain.most, 1);
        t.true(overlapped.most <= cores);
      },
    ),
    { ...SEEDED, numRuns: 600 },
  );
});

test('variants with temporary files of their own all work at once', async (t) => {
  const plans = ['a', 'b', 'c'].map((entry) =>
    ['make', 'read', 'look', 'remove'].map((deed) => [deed, entry]),
  );
  t.is((await play(plans, 3, project(t).tmp)).most, 3);
});
