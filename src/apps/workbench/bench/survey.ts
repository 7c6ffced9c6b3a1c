import type { Report, Shot } from '../shot.ts';
import { SITUATIONS } from '../situations/index.ts';
import type { Take } from './use-stage.ts';

/** A report for each state, by its id. */
export type Survey = ReadonlyMap<string, Report>;

const STATES_BETWEEN_NEWS = 32;

/** Measures every state on a stage that is out of sight. */
export async function survey(
  take: Take,
  shot: Omit<Shot, 'situation' | 'show'>,
  wanted: () => boolean,
  soFar: (reports: Survey) => void,
): Promise<Survey> {
  const reports = new Map<string, Report>();
  for (const { id } of SITUATIONS) {
    if (!wanted()) break;
    if (reports.size % STATES_BETWEEN_NEWS === 0) soFar(new Map(reports));
    reports.set(id, await take({ ...shot, situation: id, show: 'unseen' }));
  }
  return reports;
}
