import { at } from '../../engine/errors.ts';
import { chipsOn, type PlacedChip } from '../game/bet-slip.ts';
import type { Cue, TableView } from '../game/cues.ts';
import { sideOf, type ShownRound } from '../game/shown-round.ts';
import { verdictOn } from '../game/verdict.ts';
import { centreOf, degrees, type Point } from '../layout/geometry.ts';

import { celebrate, shuffle } from './flourishes.ts';
import type { Moves } from './moves.ts';
import { cardKey, DEALER, LAYERS, piece, seatKey, type Art, type Piece } from './pieces.ts';
import type { Setting } from './setting.ts';
import type { Sprites } from './sprites.ts';

/** Four of these make a one-box deal, with the glow's arrival, about 1.2 s. */
const CARD_FLIGHT = 0.24;
const CHIP_FLIGHT = 0.28;
const HOLE_CARD = cardKey(DEALER, 1);

export interface Stage extends Setting {
  readonly moves: Moves;
  readonly view: TableView;
}

type Handlers = { readonly [Type in Cue['type']]: (stage: Stage, cue: Extract<Cue, { type: Type }>) => void };

const HANDLERS: Handlers = {
  'rail-moved'({ moves }) {
    moves.slide({ duration: 0.14 });
    moves.fadeOut(moves.leaving('rail-chip'), { duration: 0.08 });
    moves.fadeIn(moves.entering('rail-chip'), { at: 0.04, duration: 0.1 });
  },
  'chip-placed'(stage, { chip }) {
    const { moves } = stage;
    moves.fadeOut(moves.leaving('tag', 'ring'), { duration: 0.15 });
    moves.flyIn(looseChip(stage, chip), railPlace(stage, chip), { duration: 0.22 });
    moves.retag({ at: 0.1, duration: 0.12 });
  },
  'chip-taken'(stage, { chip }) {
    const { moves } = stage;
    const loose = looseChip(stage, chip);
    moves.fadeOut(moves.leaving('stack', 'tag'), { duration: 0.01 });
    moves.flyOut({ piece: loose, sprite: moves.hidden(loose) }, railPlace(stage, chip), { duration: 0.2 });
    moves.retag({ duration: 0.12 }, isAmount);
  },
  'bets-cleared'(stage) {
    sweepChips(stage, playerPlace(stage), 0);
  },
  'table-cleared'(stage) {
    const { moves, layout } = stage;
    const discard = { x: layout.edge.x - layout.card * 3, y: -layout.card, rotation: degrees(-50) };
    moves.leaving('card', 'back').forEach((card, index, all) => {
      moves.flyOut(card, discard, { at: (0.08 * index) / all.length, duration: 0.28 });
    });
    sweepChips(stage, playerPlace(stage), 0);
    shuffle(moves, layout, 0.22);
    moves.fadeIn(moves.entering('rail-chip', 'ring', 'tag'), { at: 0.66, duration: 0.2 });
  },
  opened(stage) {
    stage.moves.fadeOut(stage.moves.leaving('rail-chip'), { duration: 0.06 });
    if (stage.moves.entering('stack').length > 0) bringChips(stage, playerPlace(stage), 0);
  },
  card: dealCard,
  'dealer-card'(stage) {
    dealCard(stage);
    if (stage.view.round?.stage === 'dealer') stage.moves.pause(0.26);
  },
  offer: passTurn,
  turn: passTurn,
  insured(stage) {
    bringChips(stage, playerPlace(stage), 0);
  },
  'even-money'({ moves }) {
    moves.retag({ duration: 0.25 });
  },
  peek(stage) {
    const { moves } = stage;
    const hole = moves.before(HOLE_CARD);
    dimLights(moves);
    if (hole) {
      const { size } = hole.piece.art;
      const frames = [0, 0.25, 0.45, 0.65, 0.85, 1].map((lifted): Art => ({ kind: 'back', lifted, size }));
      moves.flick(hole.sprite, frames, { at: 0.08, duration: 0.65 });
    }
    sweepChips(stage, dealerPlace(stage), 0.75);
  },
  doubled(stage, { hand }) {
    const { moves, chips, view } = stage;
    if (!view.round) return;
    const stake = moves.after(`stake ${seatOf(view.round, hand)}`);
    if (!stake) return;
    const { box, stake: doubled } = at(view.round.hands, hand);
    const added = chips.stack(doubled / 2, chipsOn(view.slip, box));
    const art: Art = { kind: 'stack', chips: added, size: stake.art.size };
    moves.flyIn({ ...stake, key: 'loose', art }, playerPlace(stage), { duration: CHIP_FLIGHT });
  },
  split(stage) {
    const { moves } = stage;
    moves.fadeOut(moves.leaving('halo'), { duration: 0.08 });
    // The two cards change sides, so each swings out of the other's way.
    moves.slide({ duration: 0.36 }, 0.9);

    bringChips(stage, playerPlace(stage), 0.04);
    moves.retag({ at: 0.18, duration: 0.12 }, (tag) => !isAmount(tag));
  },
  revealed({ moves }) {
    const [hole, face] = [moves.before(HOLE_CARD), moves.after(HOLE_CARD)];
    dimLights(moves);
    if (hole && face) moves.turnOver(hole, face.art, { at: 0.15, duration: 0.32 });
    moves.retag({ at: 0.47, duration: 0.12 }, ({ key }) => key.endsWith(DEALER));
    moves.pause(0.2);
  },
  settled(stage) {
    const { moves, layout, view } = stage;
    moves.retag({ duration: 0.22 }, (tag) => !isAmount(tag));
    sweepChips(stage, dealerPlace(stage), 0.22);
    const winnings = moves.entering('stack');
    if (winnings.length === 0) return;
    const paidAt = moves.timeline.duration();
    moves.slide({ at: paidAt, duration: CHIP_FLIGHT });
    bringChips(stage, dealerPlace(stage), paidAt);
    if (view.round && verdictOn(view.round) === 'won') celebrate(moves, layout, winnings, paidAt + 0.2);
  },
};

/** Fills the timeline of `stage.moves` with what a cue looks like. */
export function choreograph(stage: Stage, cue: Cue): void {
  (HANDLERS[cue.type] as (stage: Stage, cue: Cue) => void)(stage, cue);
}

/** The one piece that changes its key: the second card of a pair becomes the first of a new hand. */
export function handOverSplitCard(sprites: Sprites, round: ShownRound, hand: number): void {
  sprites.rename(cardKey(seatOf(round, hand), 1), cardKey(seatOf(round, hand + 1), 0));
}

function dealCard({ moves, layout }: Stage): void {
  moves.slide({ duration: CARD_FLIGHT * 0.7 });
  for (const card of moves.entering('card', 'back')) moves.deal(card, layout.shoe, { duration: CARD_FLIGHT });
}

function passTurn({ moves }: Stage): void {
  dimLights(moves);
  moves.fadeIn(moves.entering('halo', 'ring'), { duration: 0.12 });
  moves.retag({ duration: 0.12 });
}

function dimLights(moves: Moves): void {
  moves.fadeOut(moves.leaving('halo', 'ring'), { duration: 0.12 });
}

function bringChips({ moves }: Stage, from: Point, start: number): void {
  for (const stack of moves.entering('stack')) moves.flyIn(stack, from, { at: start, duration: CHIP_FLIGHT });
  moves.retag({ at: start + CHIP_FLIGHT * 0.7, duration: 0.12 }, isAmount);
}

function sweepChips({ moves }: Stage, to: Point, start: number): void {
  moves.fadeOut(moves.leaving('tag'), { at: start, duration: 0.1 });
  for (const stack of moves.leaving('stack')) moves.flyOut(stack, to, { at: start, duration: CHIP_FLIGHT });
}

function isAmount({ key }: Piece): boolean {
  return key.startsWith('amount');
}

function seatOf(round: ShownRound, hand: number): string {
  return seatKey(at(round.hands, hand).box, sideOf(round, hand) === 'second');
}

function looseChip({ layout, chips }: Stage, { box, value }: PlacedChip): Piece {
  const art: Art = { kind: 'stack', chips: [chips.face(value)], size: layout.chip };
  return piece('loose', art, at(layout.boxes, box), LAYERS.air);
}

function railPlace(stage: Stage, { value }: PlacedChip): Point {
  return stage.moves.after(`rail ${value}`) ?? playerPlace(stage);
}

function playerPlace({ layout }: Stage): Point {
  return centreOf(layout.controls.centre);
}

function dealerPlace({ layout }: Stage): Point {
  return { x: layout.edge.x, y: layout.controls.topBar };
}
