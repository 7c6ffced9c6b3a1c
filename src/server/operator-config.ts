// The `operators` section of the configuration.
import * as v from 'valibot';
import { TableNameSchema } from '../config/table.ts';
import { anyObject, crossCheck, mustBe, strictObject, webAddress } from '../validation/check.ts';

/** `serve()` takes any `walletName` without a control character, so this one keeps operators' apart from all of them. */
const MARK = '\t';
const HTTP_WALLET_PREFIX = `${MARK}http:`;

const id = mustBe('an id of up to 40 letters, digits and hyphens that starts with a letter');
const OperatorIdSchema = v.pipe(v.string(id), v.regex(/^[A-Za-z][A-Za-z0-9-]{0,39}$/, id));

// These messages do not quote the value, which may be a secret in the wrong place.
const variable = 'must be the name of an environment variable, such as "NORTH_SECRET", and not the secret';
const file = 'must be the path of a file that holds the secret, and not the secret';
const address = 'must be a full address that starts with https:// or http://, with no fragment';
const isNoSecret = (text: string): boolean => !text.startsWith('whsec_');

const zone = mustBe('the name of a time zone, such as "Europe/Bucharest" or "UTC"');
const page = mustBe('an address with no query and no fragment');

const OperatorSchema = v.pipe(
  strictObject({
    tables: v.pipe(
      v.array(TableNameSchema, mustBe('a list of tables, such as ["main"]')),
      v.nonEmpty('must name at least one table'),
    ),
    secretEnv: v.optional(
      v.pipe(v.string(variable), v.regex(/^[A-Za-z_]\w*$/, variable), v.check(isNoSecret, variable)),
    ),
    secretFile: v.optional(v.pipe(v.string(file), v.nonEmpty(file), v.check(isNoSecret, file))),
    walletUrl: v.pipe(v.string(address), v.regex(/^https?:\/\/[^#]+$/i, address), v.url(address)),
    timeZone: v.optional(v.pipe(v.string(zone), v.check(isTimeZone, zone)), 'UTC'),
    pageUrl: v.optional(v.pipe(webAddress, v.regex(/^[^?#]*$/, page))),
  }),
  crossCheck('secretEnv', ({ secretEnv, secretFile }) => {
    if (secretEnv === undefined) return secretFile === undefined && 'is missing. Give it, or secretFile';
    return secretFile !== undefined && 'and secretFile are both given. Keep one of them';
  }),
);

export const OperatorsSchema = v.pipe(
  anyObject,
  // A record would drop these two in silence.
  v.check(
    (operators) => !['constructor', 'prototype'].some((name) => Object.hasOwn(operators, name)),
    'cannot have the id "constructor" or "prototype". Choose another',
  ),
  v.record(OperatorIdSchema, OperatorSchema),
);

export type OperatorConfig = v.InferOutput<typeof OperatorSchema>;

export function faultInOperatorTables(
  operators: Record<string, OperatorConfig>,
  tables: readonly string[],
): string | false {
  for (const [operator, config] of Object.entries(operators)) {
    const unknown = config.tables.find((name) => !tables.includes(name));
    if (unknown !== undefined)
      return `gives ${operator} the table "${unknown}", which is not under tables. Use one of: ${tables.join(', ')}`;
  }
  return false;
}

export function warningsAboutOperators(operators: Record<string, OperatorConfig>): string[] {
  return Object.entries(operators).flatMap(([operator, { walletUrl }]) => {
    const { protocol, hostname } = new URL(walletUrl);
    return protocol === 'https:' || /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)
      ? []
      : `operators.${operator}.walletUrl is not https, and a wallet's answers are not signed, so anyone on the network between could approve a stake`;
  });
}

/** A bare offset is left out, since it would ignore summer time. */
export function isTimeZone(name: string): boolean {
  try {
    return /^[A-Za-z]/.test(new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone);
  } catch {
    return false;
  }
}

/** Each operator is a wallet of its own, so a server that does not know it leaves its accounts alone. */
export function walletNameOf(operator: string): string {
  return HTTP_WALLET_PREFIX + operator;
}

/** Undefined for the wallet that the flags or `serve()` give. */
export function operatorOfWallet(walletName: string): string | undefined {
  return walletName.startsWith(HTTP_WALLET_PREFIX) ? walletName.slice(HTTP_WALLET_PREFIX.length) : undefined;
}

/** With its wallet's name as the commands print it and as `--wallet` takes it. */
export function withShownWallet<Row extends { readonly wallet: string }>(row: Row): Row {
  return { ...row, wallet: row.wallet.replace(MARK, '') };
}

/** The stored names that are printed as `shown`. */
export function walletNamesShownAs(shown: string): string[] {
  return [shown, MARK + shown];
}
