import { expect, test } from 'vitest';
import { imported, kindsOf, read, textsRead } from '../support.ts';

const KEY = 'offer.insuranceCost';
const SOURCE = '<source>It costs {{amount}}</source>';

const first = (inner, names = `id="${KEY}"`) =>
  `<xliff version="1.2"><file target-language="de-CH"><body><group>\n<trans-unit ${names}>${inner}</trans-unit></group></body></file></xliff>`;
const second = (inner) =>
  `<xliff version="2.0" trgLang="de"><file>\n<unit id="${KEY}">${inner}</unit></file></xliff>`;
const segment = (source, target, state = '') =>
  `<segment ${state}><source>${source}</source>${target}</segment>`;
const PLAIN = first(`${SOURCE}<target>Für {{amount}}</target>`);

test.each([
  ['the key in resname', first('<source/><target>Für {{amount}}</target>', `id="7" resname="${KEY}"`)],
  ['a prefix on each element', PLAIN.replace(/<(\/?)/g, '<$1x:').replace(' ', ' xmlns:x="urn:x" ')],
  ['Latin-1, declared', Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${PLAIN}`, 'latin1')],
  ['UTF-8 under an old declaration', `<?xml version="1.0" encoding="ISO-8859-1"?>${PLAIN}`],
  ['UTF-16', Buffer.from(`\ufeff<?xml version="1.0" encoding="UTF-8"?>${PLAIN}`, 'utf16le')],
  [
    'CDATA, a reference and a comment',
    first(`${SOURCE}<target>F&#252;r<!-- ok --><![CDATA[ {{amount}}]]></target>`),
  ],
  [
    'a suggestion beside it',
    first(`<alt-trans><target>Nein</target></alt-trans><target>Für {{amount}}</target>`),
  ],
  ['indented tags', first(`${SOURCE}<target>\n  Für \n  <ph id="1">{{amount}}</ph>\n</target>`)],
  [
    'indents in spite of xml:space',
    first(
      '<source>\n  It costs {{amount}}\n </source><target>\n  Für {{amount}}\n </target>',
      `id="${KEY}" xml:space="preserve"`,
    ),
  ],
  ['an empty tag', first(`${SOURCE}<target><g id="1">Für</g> <x id="2" equiv-text="{{amount}}"/></target>`)],
  [
    'a tag spelt out in the source',
    first('<source>It costs <ph id="1">{{amount}}</ph></source><target>Für <ph id="1"/></target>'),
  ],
  [
    'marked segments',
    first(`${SOURCE}<target><mrk mtype="seg">Für</mrk> <mrk mtype="seg">{{amount}}</mrk></target>`),
  ],
  [
    'split segments',
    second(
      segment('It costs ', '<target>Für </target>') + segment('{{amount}}', '<target>{{amount}}</target>'),
    ),
  ],
  [
    'reordered segments round a space',
    second(
      segment('It costs', '<target order="3">{{amount}}</target>') +
        '<ignorable><source> </source></ignorable>' +
        segment('{{amount}}', '<target order="1">Für</target>'),
    ),
  ],
  [
    'original data',
    second(
      '<originalData><data id="d">{{amount}}</data></originalData>' +
        segment(
          'It costs <ph id="1" dataRef="d"/>',
          '<target>Für <ph id="1" dataRef="d" disp="[1]"/></target>',
        ),
    ),
  ],
])('reads a unit with %s', async (_, content) => {
  const { texts, leftOut } = await imported('de.xliff', content);
  expect([texts, leftOut]).toEqual([{ [KEY]: 'Für {{amount}}' }, []]);
});

test.each([
  [
    'needs-translation',
    first(`${SOURCE}<target state="needs-translation">It costs {{amount}}</target>`),
    'for-review',
  ],
  ['needs-review', first(`${SOURCE}<target state="needs-review-l10n">{{amount}}</target>`), 'for-review'],
  [
    'one segment in its initial state',
    second(
      segment('It costs ', '<target>Für </target>', 'state="initial"') +
        segment('{{amount}}', '<target>{{amount}}</target>', 'state="final"'),
    ),
    'for-review',
  ],
  [
    'a segment untranslated',
    second(segment('It costs ', '') + segment('{{amount}}', '<target>{{amount}}</target>')),
    'unreadable',
  ],
  [
    'a marked segment untranslated',
    first(`${SOURCE}<target><mrk mtype="seg"/><mrk mtype="seg">{{amount}}</mrk></target>`),
    'unreadable',
  ],
  ['a tag that stands for nothing', first(`${SOURCE}<target>Für <x id="1"/></target>`), 'unreadable'],
  [
    'other English',
    first('<source>It pays {{amount}}</source><target>{{amount}}</target>'),
    'english-changed',
  ],
])('leaves out a unit with %s', async (_, content, kind) => {
  const { texts, leftOut } = await imported('de.xlf', content);
  expect([texts, kindsOf(leftOut), leftOut[0].place]).toEqual([{}, [`${KEY} ${kind}`], 'line 2']);
});

test('a unit with no target has no text', async () => {
  expect(await textsRead('de.xlf', first(SOURCE))).toEqual({ [KEY]: '' });
  expect(
    await textsRead('de.xlf', second(`${segment('A', '')}<ignorable><source>.</source></ignorable>`)),
  ).toEqual({ [KEY]: '' });
});

test.each([
  ['an unknown entity', first('<target>A &b; c</target>'), /not well-formed XML near line 2/],
  [
    'an entity of its own',
    `<!DOCTYPE xliff [<!ENTITY e "x">]>${first('<target>&e;</target>')}`,
    /not well-formed/,
  ],
  ['no end', PLAIN.slice(0, -20), /not well-formed/],
  ['another root', '<resources/>', /not XLIFF: its root is <resources>/],
  ['too many tags', first(`<target>${'<x/>'.repeat(300)}</target>`), /line 2 has over 300 elements/],
])('refuses a file with %s', async (_, content, message) => {
  await expect(read('de.xlf', content)).rejects.toThrow(message);
});

test.each([
  ['a second target', first(`${SOURCE}<target/><target>Für {{amount}}</target>`)],
  ['text beside its target', first(`${SOURCE}<target/>Für {{amount}}`)],
  [
    'text beside a segment’s target',
    second(segment('It costs {{amount}}', '<target>{{amount}}</target> kostet es')),
  ],
])('reports a unit with %s, rather than lose the text', async (_, content) => {
  const { texts, leftOut } = await imported('de.xlf', content);
  expect([texts, kindsOf(leftOut)]).toEqual([{}, [`${KEY} unreadable`]]);
});

test('a tag’s type is no character code, though it may look like hex', async () => {
  expect(await textsRead('de.xlf', first('<target><g id="1" ctype="b">Für</g></target>'))).toEqual({
    [KEY]: 'Für',
  });
});

const drafted = (target, unit = '', after = '') =>
  first(
    `${SOURCE}<target ${target}>Für {{amount}}</target>${after}`,
    `id="${KEY}" xmlns:sdl="a" xmlns:mq="b" xmlns:m="c" ${unit}`,
  );
const trados = (...marks) =>
  drafted(
    'state="translated"',
    'approved="yes"',
    `<sdl:seg-defs>${marks.map((mark) => `<sdl:seg ${mark}/>`).join('')}</sdl:seg-defs>`,
  );
const stated = (state) => second(segment('It costs {{amount}}', '<target>Für {{amount}}</target>', state));

test.each([
  [
    'a fuzzy match',
    drafted('state-qualifier="fuzzy-match"'),
    drafted('state="final" state-qualifier="fuzzy-match"'),
  ],
  [
    'a machine’s suggestion',
    drafted('state-qualifier="mt-suggestion"'),
    drafted('state-qualifier="exact-match"'),
  ],
  [
    'a rejected text',
    drafted('state="translated" state-qualifier="rejected-inaccurate"'),
    drafted('state="translated"'),
  ],
  ['a tool’s own state', drafted('state="x-draft"'), drafted('state="x-proofread"')],
  [
    'a draft in Trados',
    trados('conf="Translated"', 'conf="Draft"'),
    trados('conf="Translated"', 'conf="ApprovedSignOff"'),
  ],
  [
    'an untouched match in Trados',
    trados('origin="tm"'),
    trados('conf="ApprovedTranslation" origin="tm" percent="78"'),
  ],
  [
    'a pre-translation in memoQ',
    drafted('', 'mq:status="PreTranslated"'),
    drafted('', 'mq:status="ManuallyConfirmed"'),
  ],
  ['an edit in memoQ', drafted('', 'mq:status="PartiallyEdited"'), drafted('', 'mq:status="Proofread"')],
  ['an open segment in Phrase', drafted('', 'm:confirmed="0"'), drafted('', 'm:confirmed="1"')],
  [
    'a sub-state in XLIFF 2',
    stated('state="translated" subState="x:draft"'),
    stated('state="reviewed" subState="x:done"'),
  ],
])('leaves out %s, and takes it once it is confirmed', async (_, draft, confirmed) => {
  expect(kindsOf((await imported('de.sdlxliff', draft)).leftOut)).toEqual([`${KEY} for-review`]);
  expect((await imported('de.xlf', confirmed)).changed).toEqual([KEY]);
});
