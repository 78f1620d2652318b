import { UserError } from '../errors.ts';

/** Parses the value of `link`, and returns whether it is `dynamic`. */
export function asksForDynamic(text: string): boolean {
  const word = text.trim().toLowerCase();
  if (word === 'static' || word === 'dynamic') return word === 'dynamic';
  throw new UserError(`"${text}" is not a way to link. Use static or dynamic.`);
}
