import { UserError } from '../errors.ts';
import { PROTOCOLS, type Protocol } from '../protocol.ts';

export function parseProtocol(text: string): Protocol {
  const protocol = PROTOCOLS.find((name) => name === text.trim().toLowerCase());
  if (protocol) return protocol;
  throw new UserError(`"${text}" is not a protocol. Use ${PROTOCOLS.join(', ')}.`);
}
