import { createHash } from 'node:crypto';
import type { Config } from '../../config/page.ts';
import type { TableConfig } from '../../config/table.ts';

/** Allows a page its own files, the inline blocks that it was built with, and the configured logos and API. */
export function contentSecurityPolicy(html: string, config: Config): string {
  const logos = tablesOf(config).map(({ brand }) => brand.logo);
  return [
    "default-src 'none'",
    ["script-src 'self'", ...inlineHashes(html, 'script')].join(' '),
    ["style-src 'self'", ...inlineHashes(html, 'style')].join(' '),
    ["img-src 'self' data:", ...originsOf(logos)].join(' '),
    "font-src 'self'",
    ["connect-src 'self'", ...originsOf([config.apiUrl])].join(' '),
    "frame-src 'self'",
    'worker-src blob:',
    // Safari before 15.5 knows only this name for it.
    'child-src blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** In a sandboxed frame WebKit takes `'self'` to match nothing, so a page's policy names its host as well. */
export function withOwnHost(policy: string, host: string): string {
  if (!/^[\w.-]+(:\d+)?$/.test(host)) return policy;
  return policy.replace(/(?<=-src 'self'[^;]*)(?=;)/g, ` https://${host} http://${host}`);
}

/** Who may frame a real-money page. The page then holds its host to the list of its own table. */
export function frameAncestors(config: Config): string {
  const origins = new Set(tablesOf(config).flatMap(({ parentOrigins }) => parentOrigins));
  return ["frame-ancestors 'self'", ...origins].join(' ');
}

function tablesOf({ table, tables }: Config): TableConfig[] {
  return [table, ...Object.values(tables)];
}

function originsOf(addresses: readonly (string | undefined)[]): Set<string> {
  return new Set(
    addresses.flatMap((address = '') =>
      /^https?:/i.test(address) && URL.canParse(address) ? new URL(address).origin : [],
    ),
  );
}

function inlineHashes(html: string, tag: string): string[] {
  // A browser hashes the text after it has made every line end a line feed.
  const blocks = html.replace(/\r\n?/g, '\n').matchAll(new RegExp(`<${tag}\\b[^>]*>(.*?)</${tag}>`, 'gs'));
  return [...blocks].flatMap(([, text]) =>
    text ? `'sha256-${createHash('sha256').update(text).digest('base64')}'` : [],
  );
}
