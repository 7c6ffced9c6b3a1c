import type { VNode } from 'preact';
import type { EmbeddedGame } from '../../embed/index.ts';

interface CommandsProps {
  readonly game: EmbeddedGame | undefined;
  readonly lang: string;
  readonly onLanguage: (lang: string) => void;
  readonly onDestroy: () => void;
}

export function Commands({ game, lang, onLanguage, onDestroy }: CommandsProps): VNode {
  const other = lang === 'ro' ? 'en' : 'ro';
  const commands = {
    'pause()': () => game?.pause(),
    'resume()': () => game?.resume(),
    'setMuted(true)': () => game?.setMuted(true),
    'setMuted(false)': () => game?.setMuted(false),
    [`setLanguage('${other}')`]: () => onLanguage(other),
    'refreshBalance()': () => game?.refreshBalance(),
    'destroy()': onDestroy,
  };
  return (
    <section class="commands">
      <h2>Commands</h2>
      <div>
        {Object.entries(commands).map(([call, run]) => (
          <button type="button" disabled={!game} onClick={run}>
            {call}
          </button>
        ))}
      </div>
    </section>
  );
}
