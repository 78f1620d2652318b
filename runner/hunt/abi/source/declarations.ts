import { memo } from '../../../model/collections.ts';
import {
  isAggregate,
  keyOfType,
  type Aggregate,
  type CType,
  type Member,
  type Signature,
} from '../signatures/types.ts';

export const memberName = (index: number): string => `m${index}`;
export const argumentName = (index: number): string => `a${index + 1}`;

const attributes = (...names: (string | false | undefined | 0)[]): string =>
  names.some(Boolean) ? ` __attribute__((${names.filter(Boolean).join(', ')}))` : '';

const SCALAR_DECLARATIONS: Record<string, string> = {
  'enum small': 'enum small { SMALLEST, LARGEST = 127 };',
  function_pointer: 'typedef void (*function_pointer)(void);',
};

/** Gives types their names in one C file, and collects the lines that declare them. */
export class Declarations {
  readonly lines: string[] = [];
  readonly #names = new Map<string, string>();
  #tags = 0;

  nameOf(type: CType): string {
    return memo(this.#names, keyOfType(type), () => this.#declare(type));
  }

  /** Declares a variable, a member or a function, as in `void *name`. */
  named(type: CType | undefined, name: string): string {
    return `${type ? this.nameOf(type) : 'void'} ${name}`.replace('* ', '*');
  }

  /** `name` may also be a declarator such as `(*)`. */
  prototypeOf({ returns, parameters, variadic }: Signature, name: string): string {
    const list = parameters.map((type, at) => this.named(type, argumentName(at)));
    if (variadic.length > 0) list.push('...');
    return this.named(returns, `${name}(${list.join(', ') || 'void'})`);
  }

  #declare(type: CType): string {
    if (isAggregate(type)) return this.#declareAggregate(type);
    if (type.kind === 'complex') return `${type.part} _Complex`;
    if (type.kind === 'bit-int') return `${type.isSigned ? '' : 'unsigned '}_BitInt(${type.bits})`;
    if (type.kind === 'vector') {
      const name = `v${++this.#tags}`;
      this.lines.push(
        `typedef ${type.element} ${name}${attributes(`vector_size(${type.bytes})`)};`,
      );
      return name;
    }
    const line = SCALAR_DECLARATIONS[type.name];
    if (line) this.lines.push(line);
    return type.name;
  }

  #declareAggregate({ kind, members, isPacked, alignment }: Aggregate): string {
    const body = members.map((member, at) => ` ${this.#declareMember(member, at)};`).join('');
    const name = `${kind} ${kind.charAt(0)}${++this.#tags}`;
    const extras = attributes(isPacked && 'packed', alignment && `aligned(${alignment})`);
    this.lines.push(`${name} {${body} }${extras};`);
    return name;
  }

  #declareMember({ type, length, width, isUnnamed, alignment }: Member, at: number): string {
    if (isUnnamed) return `${this.nameOf(type)} : ${width}`;
    const declared = this.named(type, memberName(at));
    // C lets a compiler make a bit-field of plain int unsigned.
    if (width !== undefined)
      return `${declared.replace(/^(?=int|short|long)/, 'signed ')} : ${width}`;
    const size = length === undefined ? '' : `[${length}]`;
    return declared + size + attributes(alignment && `aligned(${alignment})`);
  }
}
