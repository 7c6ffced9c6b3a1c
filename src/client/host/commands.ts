import type { Handled, HostCommand } from '../../protocol/host.ts';
import type { Game } from '../game/game.ts';

export interface Commanded {
  readonly game: Game;
  readonly setMuted: (muted: boolean) => void;
  readonly setLanguage: (code: string) => void;
  readonly setHandled: (events: readonly Handled[]) => void;
}

export function obey(command: HostCommand, { game, setMuted, setLanguage, setHandled }: Commanded): void {
  switch (command.type) {
    case 'setMuted':
      setMuted(command.muted);
      break;
    case 'setLanguage':
      setLanguage(command.lang);
      break;
    case 'handle':
      setHandled(command.events);
      break;
    default:
      game[command.type]();
      break;
  }
}
