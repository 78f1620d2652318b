// Writes the two ends of a call. A batch and a finding's pair of files share this, so that the pair
// fails where the batch did.
import { isAggregate, type Signature } from '../signatures/types.ts';
import { argumentName, type Declarations } from './declarations.ts';
import { fieldsOf, valuesOf, type Field, type PassedValue } from './values.ts';

/** Writes the statement that compares a field. `index` counts the fields of the call from 0. */
export type WriteCheck = (field: Field, index: number) => string;

export interface CallText {
  /** The statements of the function that is called. */
  callee: string[];
  /** The statements that call it, and check what it returns. */
  caller: string[];
  fields: Field[];
}

const isConstant = ({ type }: PassedValue): boolean => !isAggregate(type) && type.kind !== 'vector';

/** `target` is the expression that the caller calls. */
export function callTextOf(
  signature: Signature,
  declarations: Declarations,
  target: string,
  writeCheck: WriteCheck,
): CallText {
  const values = valuesOf(signature, declarations);
  const { args, result } = values;
  const fields = fieldsOf(values);
  const fixed = signature.parameters.length;
  const checksOf = (value: PassedValue): string[] =>
    value.fields.map((field) => writeCheck(field, fields.indexOf(field)));
  const define = (value: PassedValue): string[] => {
    const { type, name, initializer } = value;
    const rest = initializer === undefined ? '' : ` = ${initializer}`;
    return isConstant(value) ? [] : [`static const ${declarations.named(type, name)}${rest};`];
  };
  const expressionOf = (value: PassedValue, isTyped: boolean): string => {
    if (!isConstant(value)) return value.name;
    return isTyped
      ? `${value.initializer}`
      : `(${declarations.nameOf(value.type)})(${value.initializer})`;
  };
  const variadic = args.slice(fixed).flatMap((value) => {
    const { type, name } = value;
    const taken = `${declarations.named(type, name)} = va_arg(list, ${declarations.nameOf(type)});`;
    return [taken, ...checksOf(value)];
  });
  const call = `${target}(${args.map((value, at) => expressionOf(value, at < fixed)).join(', ')});`;
  const start = `va_list list; va_start(list, ${argumentName(fixed - 1)});`;
  return {
    fields,
    callee: [
      ...args.slice(0, fixed).flatMap(checksOf),
      ...(variadic.length > 0 ? [start, ...variadic, 'va_end(list);'] : []),
      ...(result ? [...define(result), `return ${expressionOf(result, true)};`] : []),
    ],
    caller: [
      ...args.flatMap(define),
      ...(result
        ? [`${declarations.named(result.type, result.name)} = ${call}`, ...checksOf(result)]
        : [call]),
    ],
  };
}
