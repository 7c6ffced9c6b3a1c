import { describe, expect, test } from 'vitest';
import { languageState, mergeTranslations, recogniseLanguage, unitsOf } from '../../src/l10n/index.ts';
import { exportedText, kindsOf, LANGUAGES, read, shipped } from './support.ts';

const ALL = LANGUAGES.map((language) => ({ language, texts: shipped(language) }));
const english = shipped('en');

const stateOf = (language) => languageState(language, [], ALL);
/** As if the language had never been shipped. */
const asNew = (language) =>
  languageState(
    language,
    [],
    ALL.filter((layer) => layer.language !== language),
  );

const entriesOf = (texts) => Object.entries(texts).map(([key, text]) => ({ key, text }));
const inOrder = (language) => {
  const texts = shipped(language);
  return [...unitsOf(english, language).keys()]
    .filter((key) => key in texts)
    .map((key) => ({ key, text: texts[key] }));
};
const merged = (entries, state, flags) => mergeTranslations({ entries }, { ...state, ...flags });
const doubtsIn = ({ doubts }) => doubts.map(({ kind, language }) => [kind, language].join(' ').trim());

async function imported(name, content, state, flags = {}) {
  const options = { ...state, ...flags };
  return mergeTranslations(await read(name, content, options), options);
}

const SAMPLE_KEYS = [
  'cover.load',
  'cover.unauthorized',
  'rules.game.aim',
  'rules.doubling.notAfterSplit',
  'rules.controls.rebet',
  'action.hit',
];

/** Written apart from the shipped files, with other words where the language has them. */
const SAMPLES = {
  ro: 'Încărcarea jocului a eșuat. Controlează legătura la internet, apoi reîncearcă.|Nu v-ați autentificat în acest joc. Închideți-l și porniți-l iarăși din cazinou.|Adversarul dumneavoastră este un dealer virtual. Trebuie să vă apropiați de 21 mai mult decât el, fără să treceți peste.|După un split nu este permisă dublarea.|Repetă pariurile de start anterioare și distribuie cărțile.|Trage',
  de: 'Das Laden des Spiels ist fehlgeschlagen. Bitte prüfen Sie Ihre Verbindung und versuchen Sie es nochmals.|Sie sind bei diesem Spiel nicht eingeloggt. Schliessen Sie es und starten Sie es erneut im Casino.|Ihr Gegner ist ein virtueller Croupier. Sie müssen näher an 21 kommen als er, ohne sich zu überkaufen.|Nach einem Split ist das Verdoppeln nicht erlaubt.|Wiederholt die letzten Einsätze und teilt aus.|Ziehen',
  'pt-PT':
    'Não foi possível carregar o jogo. Verifique a sua ligação e tente outra vez.|Não tem sessão iniciada neste jogo. Feche-o e volte a abri-lo a partir do casino.|Joga contra um croupier virtual. O objetivo é ter uma mão mais perto de 21 do que a dele, sem rebentar.|Não pode duplicar depois de separar.|Volta a colocar as últimas apostas iniciais e dá as cartas.|Pedir',
  gl: 'Non se puido cargar o xogo. Comproba a túa conexión e téntao de novo.|Non iniciaches sesión neste xogo. Péchao e ábreo de novo desde o casino.|Xogas contra un crupier virtual. O obxectivo é ter unha man máis preto de 21 ca a do crupier, sen pasarte.|Non podes dobrar despois de dividir.|Volve colocar as últimas apostas iniciais e reparte.|Pedir',
  nb: 'Spillet kunne ikke lastes. Kontroller tilkoblingen og prøv igjen.|Du er ikke logget inn i dette spillet. Lukk det, og åpne det igjen fra kasinoet.|Du spiller mot en datastyrt dealer. Målet er en hånd som er nærmere 21 enn dealerens, uten å gå over.|Du kan ikke doble etter en splitt.|Legger de siste innsatsene på nytt, og deler ut.|Kort',
  af: 'Die spel kon nie gelaai word nie. Gaan jou verbinding na en probeer weer.|Jy is nie by hierdie spel aangemeld nie. Maak dit toe en open dit weer vanuit die casino.|Jy speel teen ’n rekenaar. Die doel is ’n hand wat nader aan 21 is as die van die deler, sonder om oor te gaan.|Jy mag nie na ’n split verdubbel nie.|Plaas die laaste weddenskappe weer, en deel.|Kaart',
  hu: 'A játékot nem sikerült betölteni. Ellenőrizd a kapcsolatot, és próbáld újra.|Nem vagy bejelentkezve ebbe a játékba. Zárd be, és nyisd meg újra a kaszinóból.|Gépi osztó ellen játszol. A cél olyan kéz, amely közelebb van a 21-hez, mint az osztóé, de nem lépi túl.|Szétosztás után nem duplázhatsz.|Újra megteszi az előző téteket, és oszt.|Lap',
  ja: 'ゲームを読み込めませんでした。接続を確認して、もう一度お試しください。|このゲームにログインしていません。閉じてから、カジノでもう一度開いてください。|コンピューターのディーラーと対戦します。21を超えずに、ディーラーより21に近づけます。|スプリットの後はダブルできません。|前回と同じベットを置き、カードを配ります。|ヒット',
};
const sample = (language) => SAMPLES[language].split('|').map((text, at) => ({ key: SAMPLE_KEYS[at], text }));

describe('a good file is taken', () => {
  test.each(LANGUAGES.filter((language) => language !== 'en'))('all of %s, as a new language', (language) => {
    expect(merged(inOrder(language), asNew(language))).toMatchObject({
      doubts: [],
      leftOut: [],
      texts: shipped(language),
    });
  });

  test.each([
    ['ro', 'ro'],
    ['de', 'de'],
    ['de', 'de-CH'],
    ['pt-PT', 'pt-PT'],
    ['gl', 'gl'],
    ['nb', 'nb'],
    ['af', 'af'],
    ['hu', 'hu'],
    ['ja', 'ja'],
  ])('fresh texts in %s, as %s', (written, language) => {
    const { doubts, changes } = merged(sample(written), stateOf(language));
    expect(doubts).toEqual([]);
    expect(changes.length).toBeGreaterThanOrEqual(SAMPLE_KEYS.length - 1);
  });

  test('Norwegian beside an operator’s Danish, from a file that says it is Norwegian', () => {
    const nb = [...sample('nb'), ...entriesOf({ 'action.decline': 'Nei' })];
    const da = nb.map(({ key, text }) => [key, text.replace(/igjen|inn\b|åpne|målet|siste/gi, '$&e')]);
    const state = languageState('nb', [{ language: 'da', texts: Object.fromEntries(da) }], ALL);
    expect(doubtsIn(merged(nb, state))).toEqual(['language da']);
    expect(mergeTranslations({ entries: nb, languages: ['nb'] }, state).doubts).toEqual([]);
  });

  test('Swiss German, which stores only the texts that lose their ß', () => {
    const swiss = inOrder('de').map(({ key, text }) => ({ key, text: text.replaceAll('ß', 'ss') }));
    const { doubts, texts } = merged(swiss, stateOf('de-CH'));
    expect(doubts).toEqual([]);
    expect(Object.keys(texts)).toEqual(
      inOrder('de')
        .filter(({ text }) => text.includes('ß'))
        .map(({ key }) => key),
    );
  });

  test('English terms for the moves, once they are accepted', () => {
    const terms = inOrder('en').filter(({ key }) =>
      /^(outcome|line)\.|^action\.(hit|stand|split)$/.test(key),
    );
    expect(merged(terms, stateOf('ro')).changed).toEqual([]);
    expect(merged(terms, stateOf('ro'), { acceptReview: true }).texts).toMatchObject({ 'action.hit': 'Hit' });
  });
});

describe('another language', () => {
  test.each(
    [
      ['the shipped German', inOrder('de'), 'ro', 'language de'],
      ['the shipped German', inOrder('de'), 'hu', 'language de'],
      ['the shipped Spanish', inOrder('es'), 'pt-PT', 'language es'],
      [
        'a few German buttons',
        inOrder('de').filter(({ key }) => /^action\.(hit|stand|double)$/.test(key)),
        'ro',
        'language de',
      ],
      ['one German sentence', sample('de').slice(0, 1), 'ro', 'language de'],
      ['fresh German', sample('de'), 'nl', 'language de'],
      ['Hungarian, which no file has', sample('hu'), 'ro', 'language'],
      ['Japanese', sample('ja'), 'ar', 'language'],
      ['one Russian word', entriesOf({ 'action.hit': 'Ещё' }), 'ro', 'language'],
      [
        'a block of Italian',
        inOrder('ro').toSpliced(300, 20, ...inOrder('it').slice(300, 320)),
        'ro',
        'language it',
      ],
      ['the English source', inOrder('en'), 'ro', 'english en'],
      ['the English source', inOrder('en'), 'hu', 'english en'],
      [
        'reworded English',
        inOrder('en').map(({ key, text }) => ({ key, text: text.replace('dealer', 'bank') })),
        'ro',
        'english en',
      ],
      [
        'a fresh English sentence',
        entriesOf({ 'rules.game.aim': 'Beat the dealer without going over 21.' }),
        'ro',
        'language en',
      ],
      ['Romanian', inOrder('ro'), 'en', 'language ro'],
      [
        'Romanian without its accents',
        inOrder('ro').map(({ key, text }) => ({ key, text: text.normalize('NFD').replace(/\p{M}/gu, '') })),
        'ro',
        'letters',
      ],
    ].map(([name, entries, ...rest]) => [name, ...rest, entries]),
  )('%s is refused as %s, under every flag but --force', (_, language, doubt, entries) => {
    const result = merged(entries, stateOf(language), {
      ignoreLanguage: true,
      acceptReview: true,
      acceptOutdated: true,
    });
    expect([doubtsIn(result), result.doubts[0].override, result.texts]).toEqual([[doubt], 'force', {}]);
  });

  test('--force takes it', () => {
    expect(merged(sample('de'), stateOf('ro'), { force: true }).texts['action.hit']).toBe('Ziehen');
  });

  test('a German sheet is refused for its texts, with or without --column', async () => {
    const csv = await exportedText('de.csv', { english, current: shipped('de') });
    for (const flags of [{}, { column: 'C' }]) {
      expect(doubtsIn(await imported('de.csv', csv, stateOf('ro'), flags))).toEqual(['language de']);
    }
  });

  const po = (code) =>
    `msgid ""\nmsgstr "Language: ${code}\\n"\n\nmsgctxt "action.hit"\nmsgid "Hit"\nmsgstr "Lap"\n`;
  const xliff = (code) =>
    `<xliff><file target-language="${code}"><trans-unit id="action.hit"><target>Lap</target></trans-unit></file></xliff>`;
  const csv = (heading) => `key,${heading}\naction.hit,Lap\n`;

  test.each([
    ['a.po', 'pt-BR', 'de', po('pt_BR')],
    ['a.po', 'sr-Latn-RS', 'sr', po('sr_RS.UTF-8@latin')],
    ['a.xlf', 'de-CH', 'de-AT', xliff('de-CH')],
    ['a.xlf', 'nn', 'nb', xliff('nn')],
    ['a.csv', 'hu', 'ro', csv('translation (hu)')],
  ])(
    '%s that declares %s is refused as %s, unless that is ignored',
    async (name, declared, language, content) => {
      const { doubts } = await imported(name, content, stateOf(language));
      expect(doubts).toMatchObject([{ language: declared, override: 'ignoreLanguage' }]);
      expect((await imported(name, content, stateOf(language), { ignoreLanguage: true })).texts).toEqual({
        'action.hit': 'Lap',
      });
    },
  );

  test('a column that is named counts against its heading only where it would replace a translation', async () => {
    expect(doubtsIn(await imported('a.csv', csv('hu'), stateOf('ro'), { column: 'B' }))).toEqual([
      'declared-language hu',
    ]);
    expect((await imported('a.csv', csv('hu'), stateOf('fi'), { column: 'B' })).doubts).toEqual([]);
  });

  test.each([
    ['no_NO', 'nb'],
    ['nb', 'no'],
    ['iw', 'he'],
    ['in_ID', 'id'],
    ['id', 'id'],
    ['mo', 'ro'],
    ['tl', 'fil'],
  ])('%s is a code for %s', async (code, language) => {
    for (const [name, content] of [
      ['a.po', po(code)],
      ['a.xlf', xliff(code)],
      ['a.csv', csv(code)],
    ]) {
      expect((await imported(name, content, stateOf(language))).texts, name).toEqual({ 'action.hit': 'Lap' });
    }
  });

  test('a file’s language is recognised from its texts alone', () => {
    expect([inOrder('sv'), sample('gl')].map((entries) => recogniseLanguage(entries, ALL))).toEqual([
      'sv',
      undefined,
    ]);
  });

  test.each(['ro', 'hu'])(
    'English filler beside a translation is left out of %s, even when drafts are accepted',
    (language) => {
      const padded = entriesOf({ ...english, 'action.hit': 'Trage' });
      const { texts, doubts, leftOut } = merged(padded, stateOf(language), { acceptReview: true });
      expect([texts, doubts]).toEqual([{ 'action.hit': 'Trage' }, []]);
      expect(leftOut.filter(({ message }) => message.includes('--'))).toEqual([]);
    },
  );
});

describe('a slipped column', () => {
  /** Moves the texts of some rows, and leaves a gap, as a spreadsheet does. */
  function slipped(language, by, from = 'cover.title', count = Infinity) {
    const entries = inOrder(language);
    const start = entries.findIndex(({ key }) => key === from);
    const part = entries.slice(start, start + count);
    return entries.toSpliced(
      start,
      part.length,
      ...part.map(({ key }, at) => ({ key, text: part[at - by]?.text ?? '' })),
    );
  }

  test.each([
    ['up by one row', [-1]],
    ['down by one row', [1]],
    ['by forty rows', [40]],
    ['from the middle on', [2, 'rules.controls.title']],
    ['over twelve rows', [-1, 'result.won', 12]],
  ])('%s is refused, in a shipped language and in a new one', (_, how) => {
    for (const state of [stateOf('ro'), asNew('ro'), asNew('ar')]) {
      const result = merged(slipped(state.language, ...how), state);
      expect([doubtsIn(result), result.texts]).toEqual([['slipped'], {}]);
    }
  });

  test('one text that moves to the next row is enough, and is named', () => {
    expect(merged(slipped('ro', -1, 'action.accept', 2), stateOf('ro')).doubts[0].message).toMatch(
      'action.accept has "Nu" for "Yes", which is the text of action.decline',
    );
  });

  test('a text that is also another key’s is taken with a warning', () => {
    const { texts, warnings } = merged(entriesOf({ 'action.accept': 'Nu' }), stateOf('ro'));
    expect([texts, kindsOf(warnings)]).toEqual([{ 'action.accept': 'Nu' }, ['action.accept moved']]);
  });

  test('keys that slipped from their English and its translation are refused, even as outdated', () => {
    const source = inOrder('en');
    const entries = inOrder('de')
      .slice(1)
      .map(({ text }, at) => ({ key: source[at].key, english: source[at + 1].text, text }));
    for (const acceptOutdated of [false, true]) {
      expect(doubtsIn(merged(entries, stateOf('de'), { acceptOutdated }))).toEqual(['slipped']);
    }
  });

  test('the file that mends a slip is taken', () => {
    const texts = Object.fromEntries(slipped('sv', 1).map(({ key, text }) => [key, text]));
    expect(merged(inOrder('sv'), { ...asNew('sv'), current: texts }).doubts).toEqual([]);
  });
});

describe('a file that is cut short', () => {
  const source = { 'action.hit': 'Hit', 'rules.doubling.notAfterSplit': 'You may not double after a split.' };
  const whole = { 'action.hit': 'Trage', 'rules.doubling.notAfterSplit': 'Nu poți dubla, după "divizare".' };
  const plain = 'Nu poți dubla după divizare.';
  const sheet = (last) => `key,ro\naction.hit,Trage\nrules.doubling.notAfterSplit,${last}`;
  const wrapped = `msgctxt "rules.doubling.notAfterSplit"\nmsgid ""\nmsgstr ""\n"Nu poți "\n"dubla după divizare."\n`;

  test.each([
    ...['a.csv', 'a.tsv', 'a.po', 'a.json'].map((name) => [name, 'as exported', undefined]),
    ['a.csv', 'with the text last', sheet(plain)],
    ['a.csv', 'with the text last and quoted', sheet('"Nu poți dubla, după ""divizare""."')],
    ['a.po', 'with its lines wrapped', wrapped],
  ])('%s %s gives no part of a text, at whichever byte it is cut', async (name, _, content) => {
    const file = Buffer.from(
      content ?? (await exportedText(name, { english: source, language: 'ro', current: whole })),
    );
    const state = { language: 'ro', english: source, current: {} };
    const { texts: all, doubts } = await imported(name, file, state);
    expect([Object.keys(all).at(-1), doubts]).toEqual(['rules.doubling.notAfterSplit', []]);
    for (let length = file.lastIndexOf('Nu po'); length < file.length; length++) {
      const { texts } = await imported(name, file.subarray(0, length), state).catch((error) => {
        expect(error.message).toMatch(/cut short/);
        return { texts: {} };
      });
      expect(all, file.subarray(0, length).toString()).toMatchObject(texts);
    }
  });

  test.each([
    ['a label inside a word', 'key,ro\naction.hit,Carte no'],
    ['a later cell', 'key,ro,note,limit\naction.hit,Trage,,11\naction.stand,Gata,A but'],
    ['a key', 'key,ro\naction.hit,Trage\naction.st'],
    ['a placeholder', 'key,ro\noffer.insuranceCost,Prețul e {{amo'],
  ])('in %s is refused', async (_, content) => {
    expect(doubtsIn(await imported('a.csv', content, stateOf('ro')))).toEqual(['cut-short']);
  });

  test.each([
    ['a shorter label', 'key,ro\naction.hit,Carte'],
    ['rows that all lack their last cell', 'key,ro,note\naction.stand,Gata\naction.hit,Trage'],
    ['a whole sentence', sheet('După un split nu se dublează.')],
  ])('is told from one that only lacks a last line break, after %s', async (_, content) => {
    const { doubts, texts } = await imported('a.csv', content, stateOf('ro'));
    expect([doubts, 'action.hit' in texts]).toEqual([[], true]);
  });

  test('gives its whole rows by force, but never the one that is cut', async () => {
    const { texts, leftOut } = await imported('a.csv', sheet('Nu se du'), stateOf('ro'), { force: true });
    expect([texts, leftOut[0].kind]).toEqual([{ 'action.hit': 'Trage' }, 'cut-short']);
  });

  test('between two entries harms no text, and gets a warning', () => {
    expect(merged(inOrder('ro').slice(0, 100), stateOf('ro')).warnings).toMatchObject([
      { kind: 'cut-short', key: '' },
    ]);
  });

  test('a sentence that breaks off is left out wherever it stands', () => {
    const key = 'rules.doubling.notAfterSplit';
    const { texts, leftOut } = merged(entriesOf({ [key]: shipped('ro')[key].slice(0, 10) }), stateOf('ro'));
    expect([texts, kindsOf(leftOut)]).toEqual([{}, [`${key} cut-short`]]);
  });
});
