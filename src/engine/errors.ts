/** How bad input is reported. A fault in the program throws instead. */
export interface Refusal<Code extends string = 'invalid-input' | 'illegal-action'> {
  readonly error: { readonly code: Code; readonly message: string };
}

export function refuse<Code extends string>(code: Code, message: string): Refusal<Code> {
  return { error: { code, message } };
}

/** Indexing for places where a missing item is a fault in the program, not in the input. */
export function at<Item>(items: ArrayLike<Item>, index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} in a list of ${items.length}`);
  return item;
}
