// Makes this page the lobby's, and shows its own pages against a casino that answers as a state says.
import { render, type VNode } from 'preact';
import * as v from 'valibot';
import { TableConfigSchema } from '../../../config/table.ts';
import { directionOf } from '../../../locale/language.ts';
import { FrontPage } from '../../lobby/front-page.tsx';
import { Away } from '../../lobby/game-frame.tsx';
import { TablePage } from '../../lobby/table-page.tsx';
import '../../lobby/lobby.css';
import type { LobbySetup } from '../states/builders.ts';
import { checkPageFit, type Fit } from './check-fit.ts';
import { openFrame, renderAndPress, type Showing } from './frame.ts';
import { forgetMeasurements } from './measure-text.ts';

const noop = (): void => undefined;

async function show(showing: Showing): Promise<Fit> {
  const { setup, translator, examples } = showing;
  const { lobby = { page: 'front' }, presses } = setup;
  const { language } = translator;
  Object.assign(document.documentElement, { lang: language, dir: directionOf(language) });
  document.title = translator.t('lobby.name');
  answerRequests(lobby, examples.amount(1_234_550));
  render(null, document.body);
  await renderAndPress(() => render(pageOf(lobby, showing), document.body), presses);
  // Laying the page out is what asks for a heading's font.
  document.body.getBoundingClientRect();
  if (document.fonts.status === 'loading') await document.fonts.ready.then(forgetMeasurements);
  return checkPageFit(document.querySelector('dialog[open]') ?? document.body);
}

function pageOf(lobby: LobbySetup, { translator, title, currency }: Showing): VNode {
  const { code, ...amounts } = currency;
  // A second currency brings out the lobby's choice of them.
  const currencies = { [code]: amounts, [code === 'USD' ? 'EUR' : 'USD']: {} };
  const tableOf = (config: object): v.InferOutput<typeof TableConfigSchema> =>
    v.parse(TableConfigSchema, { ...config, currencies });
  const configs = Object.entries(lobby.tables ?? { [title]: { game: title } });
  const { t, language } = translator;
  const props = {
    casino: {
      tables: new Map(configs.map(([name, config]) => [name, tableOf(config)])),
      languages: [language],
      hasDemoMoney: true,
    },
    player: 'guest',
    translator,
    lang: language,
    onChooseLanguage: noop,
    onGameLanguage: noop,
    onFollow: noop,
  };
  switch (lobby.page) {
    case 'front':
      return <FrontPage {...props} lastTable={undefined} languageFailed={false} />;
    case 'table':
      return (
        <TablePage
          {...props}
          name={title}
          table={tableOf({ game: title })}
          query={new URLSearchParams('mode=real')}
        />
      );
    case 'expired':
      return (
        <main>
          <Away message={t('lobby.expired')} action={t('cover.retry')} onAction={noop} />
        </main>
      );
  }
}

/** A real `Response` would take several turns of the event loop to give its text. */
function answerRequests({ answers = {} }: LobbySetup, balance: number): void {
  const fetch = (address: string): Promise<object> => {
    const status = answers[address.slice(address.lastIndexOf('/') + 1)];
    if (status === undefined) return new Promise(noop);
    const text = (): Promise<string> => Promise.resolve(JSON.stringify({ balance, error: {} }));
    return Promise.resolve({
      status,
      ok: status === 200,
      headers: new Headers({ 'content-type': 'json' }),
      text,
    });
  };
  Object.assign(window, { fetch });
}

// The lobby asks for no balance in a tab that is out of sight.
Object.defineProperty(document, 'hidden', { value: false });
document.documentElement.dataset.scrolls = '';
openFrame(show);
