export interface Leaf {
  readonly path: string;
  readonly value: unknown;
}

const MAX_DEPTH = 32;

/** The plain values in a JSON value. `inPlaceOf` may swap an object for something else before it is opened. */
export function leavesOf(json: unknown, inPlaceOf: (value: object) => unknown = (value) => value): Leaf[] {
  function under(given: unknown, path: string, depth: number): Leaf[] {
    const value = typeof given === 'object' && given !== null ? inPlaceOf(given) : given;
    if (typeof value !== 'object' || value === null) return [{ path, value }];
    if (depth === MAX_DEPTH) return [];
    return Object.entries(value).flatMap(([key, inner]) =>
      under(inner, Array.isArray(value) ? `${path}[${key}]` : `${path}${path && '.'}${key}`, depth + 1),
    );
  }
  return under(json, '', 0);
}
