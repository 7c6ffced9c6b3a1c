/** Where two JSON values first differ, in words, or nothing if they are the same. */
export function difference(given: unknown, right: unknown, path: string): string | undefined {
  if (!isCompound(given) || !isCompound(right) || Array.isArray(given) !== Array.isArray(right)) {
    return given === right ? undefined : `${path} is ${quoted(given)}, and should be ${quoted(right)}`;
  }
  for (const key of new Set([...Object.keys(right), ...Object.keys(given)])) {
    const found = difference(
      given[key],
      right[key],
      Array.isArray(right) ? `${path}[${key}]` : `${path}.${key}`,
    );
    if (found !== undefined) return found;
  }
  return undefined;
}

function isCompound(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function quoted(value: unknown): string {
  return value === undefined ? 'absent' : JSON.stringify(value);
}
