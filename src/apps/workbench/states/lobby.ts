import { TITLE_NAMES } from '../../../config/titles.ts';
import { previewState, type LobbySetup, type PreviewState } from './builders.ts';

const CASHIER = '.account button';
const DEPOSIT = [CASHIER, '[data-deposit]'];

function lobbyState(id: string, title: string, lobby: LobbySetup, presses?: readonly string[]): PreviewState {
  return previewState(`lobby-${id}`, title, () => ({ lobby, presses }));
}

function frontPage(answers: LobbySetup['answers']): LobbySetup {
  return { page: 'front', answers: { balance: 200, ...answers } };
}

export const LOBBY = [
  lobbyState('front', 'Front page', {
    ...frontPage({}),
    tables: Object.fromEntries(TITLE_NAMES.map((game) => [game, { game }])),
  }),
  lobbyState(
    'demo',
    'Demo money, and a closed table',
    { ...frontPage({}), tables: { private: { game: 'classic', rules: { boxes: 2 }, closed: true } } },
    ['[name="mode"][value="real"]'],
  ),
  lobbyState('no-demo', 'No demo money', frontPage({ balance: 404 })),
  lobbyState('deposited', 'Cashier', frontPage({ deposits: 200 }), DEPOSIT),
  lobbyState('refused', 'Cashier, refused', frontPage({ deposits: 400 }), DEPOSIT),
  lobbyState('table', 'At a table', { page: 'table' }),
  lobbyState('expired', 'Session ended', { page: 'expired' }),
];
