import '@fontsource/barlow-semi-condensed/latin-500.css';
import '@fontsource/barlow-semi-condensed/latin-700.css';
import '@fontsource/playfair-display/latin-700.css';
import { render } from 'preact';
import { loadTables } from './casino.ts';
import { Lobby } from './lobby.tsx';
import './lobby.css';

loadTables().then(
  (tables) => render(<Lobby tables={tables} />, document.body),
  (error: unknown) => render(<p role="alert">The lobby cannot open. {String(error)}</p>, document.body),
);
