export interface Refusal<Code extends string = 'invalid-input' | 'illegal-action'> {
  readonly error: { readonly code: Code; readonly message: string };
}

export function refuse<Code extends string>(code: Code, message: string): Refusal<Code> {
  return { error: { code, message } };
}
