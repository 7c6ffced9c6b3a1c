import { createHash } from 'node:crypto';

/** Allows a page its own files and the inline blocks that it was built with. Any site may frame it. */
export function contentPolicy(html = ''): string {
  return [
    "default-src 'none'",
    ["script-src 'self'", ...inlineHashes(html, 'script')].join(' '),
    ["style-src 'self'", ...inlineHashes(html, 'style')].join(' '),
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    'worker-src blob:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

function inlineHashes(html: string, tag: string): string[] {
  // A browser hashes the text after it has made every line end a line feed.
  const blocks = html.replace(/\r\n?/g, '\n').matchAll(new RegExp(`<${tag}\\b[^>]*>(.*?)</${tag}>`, 'gs'));
  return [...blocks].flatMap(([, text]) =>
    text ? `'sha256-${createHash('sha256').update(text).digest('base64')}'` : [],
  );
}
