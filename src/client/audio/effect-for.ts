import type { Cue, TableView } from '../game/cues.ts';
import { verdictOn, type Verdict } from '../game/verdict.ts';
import type { Effect } from './sounds.ts';

const BY_VERDICT: Record<Verdict, Effect> = {
  won: 'win',
  even: 'push',
  part: 'chips',
  lost: 'chips',
  void: 'chips',
};

/** The sound that a cue begins with. By the time of `settled`, the cards already show the result. */
export function effectFor(cue: Cue, { round }: TableView): Effect | null {
  switch (cue.type) {
    case 'card':
    case 'dealer-card':
      return 'slide';
    case 'revealed':
    case 'peek':
      return 'turn';
    case 'chip-placed':
    case 'chip-taken':
    case 'even-money':
      return 'chip';
    case 'opened':
    case 'bets-cleared':
    case 'insured':
    case 'doubled':
    case 'split':
      return 'chips';
    case 'table-cleared':
      return 'shuffle';
    case 'offer':
      return 'offer';
    case 'settled':
      return round && BY_VERDICT[verdictOn(round)];
    case 'rail-moved':
    case 'turn':
      return null;
  }
}
