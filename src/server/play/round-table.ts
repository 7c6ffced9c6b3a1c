// The table at which a session shows an unfinished round.
import type { Limits } from '../../config/currency.ts';
import { resolveTable, type Table } from '../../config/table.ts';
import { titleWith } from '../../config/titles.ts';
import type { RoundRecord } from '../../engine/record.ts';
import { rulesKey } from '../../engine/rules.ts';
import { listSideBets } from '../../engine/side-bets.ts';
import { tableNamed, type ServerConfig } from '../config.ts';
import type { PlayerSession } from './tokens.ts';

/**
 * The game, its name and its stakes come from the table that dealt the round. All else stays the launch's, so that
 * leaving a round open cannot get a player past a jurisdiction's switches, or let another site frame the page.
 */
export function tableOfRound(
  config: ServerConfig,
  session: PlayerSession,
  tableName: string,
  { rules, bets, sideBets }: RoundRecord,
): Table {
  const { table: own } = session;
  const key = rulesKey(rules);
  if (tableName === session.tableName && key === rulesKey(own.rules)) return own;

  const configured = tableNamed(config, tableName);
  const resolved = configured && resolveTable(configured, 'real', own.currency.code);
  const dealtAt = resolved && 'table' in resolved ? resolved.table : undefined;
  const title = titleWith(rules);
  // A table that has since changed its rules has the name of another game. The classic game needs no title.
  const { game, name } =
    dealtAt && rulesKey(dealtAt.rules) === key
      ? dealtAt
      : { game: title === 'classic' ? undefined : title, name: undefined };
  const { limits, sideLimits = limits, chips } = dealtAt ?? own;
  const sideStakes = listSideBets(sideBets).map(({ stake }) => stake);
  return {
    ...own,
    game,
    name,
    rules,
    limits: widened(limits, bets),
    sideLimits: rules.sideBets && widened(sideLimits, sideStakes),
    chips,
  };
}

/** A round does not store its limits. If they have changed since, those shown at least allow its bets. */
function widened({ min, max }: Limits, stakes: readonly number[]): Limits {
  return { min: Math.min(min, ...stakes.filter((stake) => stake > 0)), max: Math.max(max, ...stakes) };
}
