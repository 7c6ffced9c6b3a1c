import * as v from 'valibot';
import type { Card } from '../engine/cards.ts';
import type { Shoe } from '../engine/shoe.ts';
import { drawingOrder } from '../fairness/drawing-order.ts';
import type { Findings } from './findings.ts';
import { leavesOf } from './leaves.ts';
import type { PlayedRound } from './played-round.ts';
import type { Exchange } from './wire.ts';

const ProvenSchema = v.object({ proof: v.object({ serverSeed: v.string() }) });
const RankAndSuitSchema = v.object({ rank: v.union([v.string(), v.number()]), suit: v.string() });

/** Searches all that was heard before a round ended, headers and unknown fields too. */
export function searchForLeaks(played: PlayedRound, shoe: Shoe, findings: Findings): void {
  const secret = played.last.reply.round.proof?.serverSeed;
  const openTurns = played.turns.slice(0, -1);
  if (secret !== undefined) {
    const heard = [...played.heardBefore, ...openTurns.flatMap((turn) => turn.heard)];
    const leak = heard.find((answer) => holdsSecret(answer, secret));
    if (leak)
      findings.breach('secrecy', leak, "The answer holds a round's secret before that round is over.");
  }

  // A shoe holds each card several times, so one that the player has seen elsewhere proves nothing.
  const seenBefore = played.heardBefore
    .slice(-1)
    .flatMap((answer) => wordsIn(answer, secret).map(({ word }) => word));
  for (const { reply, heard } of openTurns) {
    const shown = drawingOrder(reply.round);
    const hiddenPlace = 2 * played.bets.filter((bet) => bet > 0).length + 1;
    const innocent = new Set([...seenBefore, ...shown.filter((_, place) => place !== hiddenPlace)]);
    const unseen: [string, Card | undefined][] = [
      ["the dealer's hidden card", shoe(hiddenPlace)],
      ['the next card of the shoe', shoe(shown.length)],
    ];
    for (const answer of heard) {
      for (const { path, word } of wordsIn(answer, secret)) {
        const [name] = unseen.find(([, card]) => card === word) ?? [];
        if (name && !innocent.has(word)) findings.breach('secrecy', answer, `${path} holds ${name}.`);
      }
    }
  }
}

function holdsSecret({ text, headers }: Exchange, secret: string): boolean {
  const bytes = Buffer.from(secret, 'hex');
  const all = (text + JSON.stringify(headers)).replace(/[\s\\]/g, '');
  const spellings = [
    bytes.toString('base64').replace(/=+$/, ''),
    bytes.toString('base64url'),
    bytes.join(','),
  ];
  return (
    all.toLowerCase().includes(secret.toLowerCase()) || spellings.some((spelling) => all.includes(spelling))
  );
}

/** Every word that could be a card, leaving out other rounds, which are over and may show theirs. */
function wordsIn({ json, text, headers }: Exchange, secret?: string): { path: string; word: string }[] {
  const leaves = leavesOf({ body: json ?? text, headers }, (value) => {
    if (v.is(ProvenSchema, value) && value.proof.serverSeed !== secret) return null;
    if (!v.is(RankAndSuitSchema, value)) return value;
    return (String(value.rank).replace('10', 'T').charAt(0) + value.suit.charAt(0)).toUpperCase();
  });
  return leaves.flatMap(({ path, value }) => {
    const words = typeof value === 'string' ? value.split(/[^\w%+/-]+/) : [];
    return words.map((word) => ({ path, word: word.replace(/^10/, 'T') }));
  });
}
