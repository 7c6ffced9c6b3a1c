/** A fault that whoever runs the command can mend. Its message is all that they need to see. */
export class OperatorError extends Error {
  constructor(message: string, cause?: unknown) {
    super(cause === undefined ? message : `${message}: ${reasonOf(cause)}`, { cause });
  }
}

/** What was asked for does not exist, or is another operator's. */
export class NotFound extends OperatorError {}

/** What was asked for makes no sense, whatever is stored. */
export class InvalidInput extends OperatorError {}

export function configError(what: string, faults: Iterable<string>): OperatorError {
  return new OperatorError([`${what} cannot be used:`, ...faults].join('\n  '));
}

function reasonOf(cause: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  if (cause instanceof AggregateError) return cause.errors.map(reasonOf).join('; ');
  return cause instanceof Error ? cause.message : JSON.stringify(cause);
}
