import { memo } from '../../../model/collections.ts';
import type { ProfileData } from '../../profile/format.ts';

/** A function at one place in the tree. The flame graph's library reads `value` and `children`. */
export interface CallNode {
  name: string;
  /** The samples at this place and below it. */
  value: number;
  /** Whether recursive calls were merged into this one. */
  isFolded: boolean;
  /** The widest comes first. */
  children: CallNode[];
}

export interface TreeShape {
  isFolded: boolean;
  /** Whether the tree starts from the functions that were running, and leads to their callers. */
  isBottomUp: boolean;
}

interface CallFrame {
  name: string;
  isFolded: boolean;
}

const NO_SYMBOL = '??';

/** Cuts a stack back to a function's outer call wherever it is called again, directly or not. */
function foldRecursion(frames: CallFrame[]): CallFrame[] {
  const kept: CallFrame[] = [];
  for (const frame of frames) {
    // Frames with no symbol may be different functions, so only neighbours among them are merged.
    const outer = kept.findIndex(
      ({ name }, at) => name === frame.name && (name !== NO_SYMBOL || at === kept.length - 1),
    );
    if (outer < 0) kept.push(frame);
    else kept.splice(outer, Infinity, { ...frame, isFolded: true });
  }
  return kept;
}

export function callTreeOf({ functions, stacks }: ProfileData, shape: TreeShape): CallNode {
  const newNode = (name: string): CallNode => ({ name, value: 0, isFolded: false, children: [] });
  const root = newNode('all');
  const childrenByName = new Map<CallNode, Map<string, CallNode>>();
  for (const { frames, count } of stacks) {
    const all = frames.map((index) => ({
      name: functions[index]?.name ?? NO_SYMBOL,
      isFolded: false,
    }));
    const path = shape.isFolded ? foldRecursion(all) : all;
    let node = root;
    node.value += count;
    for (const { name, isFolded } of shape.isBottomUp ? path.toReversed() : path) {
      const children = memo(childrenByName, node, () => new Map<string, CallNode>());
      node = memo(children, name, () => newNode(name));
      node.value += count;
      node.isFolded ||= isFolded;
    }
  }
  for (const [node, children] of childrenByName)
    node.children = [...children.values()].sort((a, b) => b.value - a.value);
  return root;
}
