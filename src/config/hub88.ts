// The `hub88` section of the server's configuration: which table a launch gets, and what the catalogue lists.
import * as v from 'valibot';
import { anyObject, flag, mustBe, strictObject, webAddress, type Checked } from '../validation/check.ts';
import { difference } from '../validation/difference.ts';
import { JurisdictionSchema } from './jurisdiction.ts';
import { TableNameSchema, TitleSchema, type TableConfig } from './table.ts';
import { TITLE_NAMES, type Title } from './titles.ts';

const CONDITIONS = ['operatorId', 'subPartnerId', 'country'] as const;

const baseAddress = v.pipe(
  webAddress,
  v.regex(/^[^?#]*$/, mustBe('an address with no query and no fragment')),
);

const id = mustBe('a whole number or a name');
const IdSchema = v.pipe(
  v.union([v.pipe(v.number(), v.safeInteger(id)), v.pipe(v.string(), v.nonEmpty(id))], id),
  v.transform(String),
);

// "UK" would match no launch, and so send Britain to a table without its safeguards.
const country = mustBe('an ISO 3166 code of two capitals, such as "GB" for Britain');
const CountrySchema = v.pipe(v.string(country), v.regex(/^(?!UK)[A-Z]{2}$/, country));

const tables = mustBe("a table's name, or a list of them");
const OfferSchema = v.union([TableNameSchema, v.pipe(v.array(TableNameSchema), v.nonEmpty(tables))], tables);

const CasinoSchema = v.pipe(
  strictObject({
    operatorId: v.optional(IdSchema),
    subPartnerId: v.optional(IdSchema),
    country: v.optional(CountrySchema),
    table: OfferSchema,
  }),
  v.check(
    (casino) => CONDITIONS.some((name) => casino[name] !== undefined),
    `must give at least one of ${CONDITIONS.join(', ')}`,
  ),
);

export const Hub88Schema = strictObject({
  publicUrl: v.optional(baseAddress),
  pageUrl: v.optional(baseAddress),
  casinos: v.optional(
    v.pipe(
      v.array(CasinoSchema, mustBe('a list, such as [{ "country": "GB", "table": "uk" }]')),
      v.checkItems(
        (casino, index, all) => !all.slice(0, index).some((earlier) => covers(earlier, casino)),
        'can never apply, since an earlier entry matches all of its launches. Move it up',
      ),
    ),
    [],
  ),
  operators: v.optional(v.pipe(anyObject, v.record(v.string(), OfferSchema)), {}),
  refuseUnlisted: v.optional(flag, false),
  listing: v.optional(anyObject, {}),
  titleListings: v.optional(v.pipe(anyObject, v.record(TitleSchema, anyObject)), {}),
});

type Hub88Config = v.InferOutput<typeof Hub88Schema>;
/** One table with its twins, or exactly the tables of a list. */
type Offer = v.InferOutput<typeof OfferSchema>;
type Casino = { readonly [Name in (typeof CONDITIONS)[number]]?: string | undefined };

interface Config {
  readonly hub88: Hub88Config;
  readonly tables: Readonly<Record<string, TableConfig>>;
  readonly defaultTable: string;
}

function covers(entry: Casino, casino: Casino): boolean {
  return CONDITIONS.every((name) => entry[name] === undefined || entry[name] === casino[name]);
}

/** In the order in which a launch is held against them. */
function entriesOf({ casinos, operators }: Hub88Config): (Casino & { readonly table: Offer })[] {
  return [...casinos, ...Object.entries(operators).map(([operatorId, table]) => ({ operatorId, table }))];
}

/** Every table that the section names. */
export function tablesOfHub88(hub88: Hub88Config): string[] {
  return entriesOf(hub88).flatMap(({ table }) => table);
}

export function tableForCasino(config: Config, casino: Casino, title: Title): Checked<string> {
  const { hub88, defaultTable } = config;
  const listed = entriesOf(hub88).find((entry) => covers(entry, casino));
  if (!listed && hub88.refuseUnlisted)
    return { faults: ['No table is configured for this operator_id, sub_partner_id and country.'] };
  const table = tableOfTitle(config, listed?.table ?? defaultTable, title);
  return table === undefined
    ? { faults: [`No table of ${gameCodeOf(title)} is configured for this casino and country.`] }
    : { value: table };
}

function tableOfTitle({ tables }: Config, offer: Offer, title: Title): string | undefined {
  const names =
    typeof offer === 'string'
      ? [offer, ...Object.keys(tables).filter((name) => areTwins(tables[name], tables[offer]))]
      : offer;
  return names.find((name) => tables[name] && titleOf(tables[name]) === title);
}

/** Twins differ only in what is played, so choosing a title never changes a casino's safeguards, limits or brand. */
function areTwins(one: TableConfig | undefined, other: TableConfig | undefined): boolean {
  const played = { game: null, name: null, rules: null, closed: null };
  return difference({ ...one, ...played }, { ...other, ...played }, '') === undefined;
}

function titleOf({ game = 'classic' }: TableConfig): Title {
  return game;
}

export function titlesOf({ tables }: Config): Title[] {
  const configured = Object.values(tables).map(titleOf);
  return TITLE_NAMES.filter((title) => configured.includes(title));
}

export function gameCodeOf(title: Title): string {
  return title === 'classic' ? 'blackjack' : `blackjack-${title}`;
}

/** A title's entry in `/game/list`. Its pictures lie beside the game's page. */
export function listingOf({ listing, titleListings }: Hub88Config, title: Title, pageUrl: string): object {
  const site = /\/$|\.html?$/.test(pageUrl) ? pageUrl : `${pageUrl}/`;
  const words = title.split('-').map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  const own = {
    name: title === 'classic' ? 'Blackjack' : `${words.join(' ')} Blackjack`,
    url_thumb: new URL(`titles/${title}.jpg`, site).href,
    url_background: new URL(`titles/${title}-background.jpg`, site).href,
  };
  return {
    product: 'blackjack-table',
    category: 'Blackjack',
    enabled: true,
    platforms: ['GPL_DESKTOP', 'GPL_MOBILE'],
    blocked_countries: [],
    freebet_support: false,
    // A name or a picture in `listing` was written when the classic game was the only one.
    ...(title === 'classic' ? { ...own, ...listing } : { ...listing, ...own }),
    ...titleListings[title],
    game_code: gameCodeOf(title),
  };
}

/** What is allowed, but is seldom meant. */
export function warningsAbout(config: Config): string[] {
  const { hub88, tables, defaultTable } = config;
  const none = v.parse(JurisdictionSchema, {});
  const regulated = Object.keys(tables).filter((name) => difference(tables[name]?.jurisdiction, none, ''));
  const offers = [
    ...entriesOf(hub88).map(({ table }) => table),
    ...(hub88.refuseUnlisted ? [] : [defaultTable]),
  ];
  const warnings = titlesOf(config)
    .filter((title) => offers.every((offer) => tableOfTitle(config, offer, title) === undefined))
    .map(
      (title) =>
        `/game/list offers ${gameCodeOf(title)}, but no launch can reach a table of it: name one in hub88.casinos`,
    );
  if (regulated.length > 0 && !hub88.refuseUnlisted) {
    warnings.push(
      `hub88.refuseUnlisted is off, so an unlisted launch from any country plays at "${defaultTable}", whatever jurisdiction it needs (tables with one: ${regulated.join(', ')})`,
    );
  }
  return warnings;
}
