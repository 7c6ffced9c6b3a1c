import { useLayoutEffect, useState } from 'preact/hooks';

/** Takes a file that is dropped on any of the windows. True while one is held over them. */
export function useDrop(
  windows: readonly (Window | null | undefined)[],
  onFile: (file: File) => void,
): boolean {
  const [over, setOver] = useState(false);
  useLayoutEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null));
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) onFile(file);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      for (const target of windows) target?.addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  });
  return over;
}
