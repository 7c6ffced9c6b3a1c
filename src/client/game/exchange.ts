import type { RoundEvent } from '../../engine/round.ts';
import { boxesOf, type Action } from '../../engine/rules.ts';
import { costOfDeal, openingBets, stakesOf, totalStaked, type NewBets } from '../../engine/stakes.ts';
import type { Command } from '../../protocol/commands.ts';
import { BLOCKED, PLAYER_LIMIT, WALLET_REFUSES, type ErrorReply } from '../../protocol/errors.ts';
import type { Reply } from '../../protocol/replies.ts';
import type { Adapter, OpenedSession, Unanswered } from '../adapters/adapter.ts';
import { fatalErrorFor } from '../boot/fatal-error.ts';
import type { Display } from './display.ts';
import type { Step, TableView } from './presenter.ts';
import { HANDOVER_MS } from './press-guard.ts';
import { shownLimits } from './session-limits.ts';
import { changesFromSession, endsSession, type SessionRefresher } from './session.ts';
import { applyEvent, NOTHING_DEALT, shownRoundOf, type ShownRound } from './shown-round.ts';
import { afterDeal, afterMove } from './sitting.ts';
import { recentAfter, tableViewOf, type GameState, type Notice } from './state.ts';
import { noticeAfterStake, sessionAfterStake } from './unanswered-stake.ts';

/** For a server that says `too-soon`, and not for how long. */
const DEFAULT_WAIT_MS = 1000;

type Move = ({ readonly type: 'deal' } & NewBets) | { readonly type: 'act'; readonly action: Action };

/** Sends the player's commands, and brings the game up to each reply, refusal or session that comes back. */
export class Exchange {
  readonly #adapter: Adapter;
  readonly #display: Display;
  readonly #refresher: SessionRefresher;
  /** The last stake that was given up unanswered, and is not known to have been taken. */
  #unanswered: Command | undefined;

  constructor(adapter: Adapter, display: Display, refresher: SessionRefresher) {
    this.#adapter = adapter;
    this.#display = display;
    this.#refresher = refresher;
  }

  get #state(): GameState {
    return this.#display.state;
  }

  async send(move: Move, stakes: boolean): Promise<void> {
    const { table, round, revision } = this.#state;
    const command: Command = { id: commandId(), revision, ...move };
    const reply = await this.#adapter.send(command, { rules: table.rules, stakes });
    if ('error' in reply) {
      await ('inTransitMs' in reply ? this.#learnOutcome(command, reply) : this.#handleRefusal(reply));
      this.#display.guard.lockFor(HANDOVER_MS);
      return;
    }
    // From the reply and not the press, or a slow reply would leave no time at all.
    const sameHand =
      command.type === 'act' && command.action === 'hit' && reply.round.active === round?.active;
    if (!sameHand) this.#display.guard.lockFor(HANDOVER_MS);
    this.#unanswered = undefined;
    await this.#playReply(reply, command.type === 'deal');
    this.#adapter.shown?.();
  }

  async #learnOutcome(command: Command, unanswered: Unanswered): Promise<void> {
    this.#unanswered = command;
    this.#display.update({ stakeInDoubt: true });
    this.applySession(await sessionAfterStake(this.#adapter, command, unanswered));
    const { revision, notice } = this.#state;
    const notTaken = revision === command.revision;
    this.#display.update({
      stakeInDoubt: false,
      notice: notice ?? (notTaken ? { reason: 'no-stake' } : null),
    });
    // Nothing can call back a copy that a proxy still holds.
    if (notTaken) this.#refresher.watchRevision();
  }

  async #handleRefusal(refusal: ErrorReply): Promise<void> {
    const { code, reason, sessionLimit, lossLeft } = refusal.error;
    if (reason === BLOCKED) this.#display.update({ blocked: true, closed: true });
    if (code === 'too-soon')
      this.#display.update({ sitting: { ...this.#state.sitting, dealAt: Date.now() + DEFAULT_WAIT_MS } });
    // Most refusals mean that the page was out of date, so it asks how things stand.
    const session = endsSession(refusal) ? refusal : await this.#adapter.open();
    this.applySession(session);
    const stopped = sessionLimit !== undefined && lossLeft === undefined && !('error' in session);
    const shownAlready = stopped || code === 'too-soon' || (code === 'illegal-action' && this.#state.closed);
    const notice = noticeOfRefusal(refusal);
    if (!shownAlready) this.#display.update({ notice: this.#state.notice ?? notice });
  }

  /**
   * Redrawing the controls is too dear for a frame, so they hear of the player's own move before the first,
   * and of what came of it after the last.
   */
  async #playReply(reply: Reply, isDeal: boolean): Promise<void> {
    const { events, round: final, balance, revision } = reply;
    const sessionLimits = shownLimits(reply.sessionLimits, Date.now());
    const before = this.#state;
    let round = (isDeal ? null : before.round) ?? NOTHING_DEALT;
    let afterOwnMove = round;
    const beforeRound = before.balance + totalStaked(stakesOf(round));
    const viewOf = (shown: ShownRound | null): TableView =>
      tableViewOf({ ...before, round: shown, enlarged: null, betting: false });
    const steps = events.map((event, index): Step => {
      const shown = applyEvent(round, event);
      // Or the question would stay in view while the dealer plays.
      const endsDecisions = shown.stage === 'dealer' && (round.stage === 'offer' || round.stage === 'play');
      round = shown;
      if (events.slice(0, index + 1).every(isOwnMove)) afterOwnMove = shown;
      const onShown = endsDecisions ? () => this.#display.update({ round: shown }) : undefined;
      return { event, view: viewOf(shown), onShown };
    });
    if (isDeal && before.round) steps.unshift({ event: { type: 'table-cleared' }, view: viewOf(null) });
    this.#display.update({
      round: afterOwnMove,
      roundId: final.id ?? null,
      // Never below nothing: the wallet may have been topped up since the page last heard of it.
      balance: Math.max(0, beforeRound - totalStaked(stakesOf(afterOwnMove))),
      enlarged: null,
      betting: false,
      ...(isDeal && { sitting: afterDeal(before.sitting, before.table, Date.now()) }),
    });
    await this.#display.play(steps);
    const notice = final.phase === 'void' ? ({ reason: 'void' } as const) : null;
    this.#display.show({
      round: shownRoundOf(final),
      actions: final.actions,
      balance,
      revision,
      notice,
      sessionLimits,
      sitting: afterMove(this.#state.sitting, final),
      recent: recentAfter(this.#state.recent, final),
    });
  }

  applySession(session: OpenedSession | ErrorReply): void {
    if ('error' in session) {
      if (endsSession(session)) this.#display.fail(fatalErrorFor(session));
      return;
    }
    const change = changesFromSession(this.#state, session);
    const { round, revision, stakePending } = session;
    const stake = revision === this.#state.revision ? undefined : this.#unanswered;
    if (stake) this.#unanswered = undefined;
    if (stake?.type === 'deal' && round)
      this.#openRound(openingBets(round, boxesOf(session.roundRules ?? session.table.rules)), round.id);
    this.#display.show({ ...change, ...(stake && { notice: noticeAfterStake(session, change.notice) }) });
    if (round) this.#adapter.shown?.();
    // A stake's round that is already over comes from the history, which may fail for a while.
    if (stakePending || (stake && !round)) this.#refresher.watchRevision();
  }

  /** For a deal whose reply was lost, so that the host hears of the round even if it is already over. */
  #openRound(opening: NewBets, id: string | undefined): void {
    const balance = Math.max(0, this.#state.balance - costOfDeal(opening));
    this.#display.update({
      round: applyEvent(NOTHING_DEALT, { type: 'opened', ...opening }),
      roundId: id ?? null,
      balance,
      betting: false,
    });
  }
}

function noticeOfRefusal({ error: { code, reason, lossLeft } }: ErrorReply): Notice {
  if (lossLeft !== undefined) return { reason: 'over-loss-limit', amount: lossLeft };
  return reason === PLAYER_LIMIT || reason === WALLET_REFUSES ? { reason } : { reason: 'refused', code };
}

/** Such an event only records what the player chose, and so gives nothing away. */
function isOwnMove({ type }: RoundEvent): boolean {
  return ['opened', 'insured', 'even-money', 'doubled', 'split', 'surrendered'].includes(type);
}

/** A version 4 UUID. `crypto.randomUUID` is missing on plain http, as when a phone tries a laptop's server. */
function commandId(): string {
  const digits = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-vxxx-xxxxxxxxxxxx'.replace(/[xv]/g, (mark, place: number) => {
    const digit = (digits[place] ?? 0) % 16;
    return (mark === 'x' ? digit : 8 + (digit % 4)).toString(16);
  });
}
