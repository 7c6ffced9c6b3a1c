type Row = Record<string, unknown>;

/** There are few names, and every command spells dozens. */
function remembered(spell: (name: string) => string): (name: string) => string {
  const known = new Map<string, string>();
  return (name) => {
    let spelt = known.get(name);
    if (spelt === undefined) known.set(name, (spelt = spell(name)));
    return spelt;
  };
}

const columnOf = remembered((field) => field.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`));
const fieldOf = remembered((column) => column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()));

/** Rows as `json_populate_recordset` reads them. */
export function toJson(rows: readonly object[]): string {
  return JSON.stringify(
    rows.map((fields) => {
      const row: Row = {};
      for (const field in fields) row[columnOf(field)] = (fields as Row)[field];
      return row;
    }),
  );
}

/** A row from `to_json`, as the query builder would have given it. A time's name ends in "at" or "until". */
export function fromJson(row: Row): unknown {
  const fields: Row = {};
  for (const column in row) {
    const value = row[column];
    const isTime = typeof value === 'string' && (column.endsWith('_at') || column.endsWith('_until'));
    fields[fieldOf(column)] = isTime ? new Date(value) : value;
  }
  return fields;
}
