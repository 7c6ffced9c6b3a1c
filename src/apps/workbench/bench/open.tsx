import { render } from 'preact';
import { loadConfig } from '../../../client/boot/downloads.ts';
import { Languages } from '../../../client/i18n/languages.ts';
import { Bench } from './bench.tsx';
import { GAME_FOLDER } from './draft.ts';
import './bench.css';

export function open(): void {
  loadConfig(GAME_FOLDER).then(
    ({ languages = [] }) => render(<Bench languages={new Languages(languages).known} />, document.body),
    (error: unknown) => render(<p role="alert">The workbench cannot open. {String(error)}</p>, document.body),
  );
}
