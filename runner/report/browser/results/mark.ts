import type { Status } from '../../../model/result.ts';
import { LEGEND } from '../../content/counts.ts';
import { element } from '../shared/dom.ts';

/** Draws a status as a small square. Words beside it, or its cell's label, say the same. */
export function statusMark(status: Status, hasCause = false): HTMLElement {
  // A pass is among the causes only if it has a hint, and must then stand out from the others.
  const isHinted = status === 'pass' && hasCause;
  const mark = isHinted ? '!' : status === 'pass' ? '✓' : LEGEND[status].mark;
  const node = element('span', `mark ${isHinted ? 'hinted' : status}`, mark);
  node.ariaHidden = 'true';
  return node;
}
