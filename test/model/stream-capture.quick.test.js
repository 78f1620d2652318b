import test from 'ava';
import fc from 'fast-check';
import { StreamCapture } from '../../runner/model/stream-capture.ts';
import { SEEDED } from '../helpers/cases.js';

test('a capture keeps both ends, however the stream is cut into chunks', (t) => {
  const limit = fc.integer({ min: 1, max: 20 });
  fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 30 })), limit, limit, (chunks, head, tail) => {
      const capture = new StreamCapture(head, tail);
      for (const chunk of chunks) capture.push(Buffer.from(chunk));
      const all = chunks.join('');
      const cut = all.length - head - tail;
      t.is(
        capture.text(),
        cut <= 0 ? all : `${all.slice(0, head)}\n[... ${cut} bytes cut ...]\n${all.slice(-tail)}`,
      );
    }),
    SEEDED,
  );
});
