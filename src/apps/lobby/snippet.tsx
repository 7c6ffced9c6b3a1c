import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';

export function Snippet({ code }: { readonly code: string }): VNode {
  const text = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState('');
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code);
      setCopied(code);
    } catch {
      // There is no clipboard outside a secure page, but selected text is one key from it.
      if (text.current) getSelection()?.selectAllChildren(text.current);
    }
  }
  return (
    <section class="snippet">
      <h2>Put this table on your page</h2>
      <button type="button" onClick={() => void copy()}>
        {copied === code ? 'Copied' : 'Copy'}
      </button>
      <pre ref={text} tabIndex={0}>
        {code}
      </pre>
    </section>
  );
}
