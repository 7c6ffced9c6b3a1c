// Tests of whole shuffled shoes. A card is its place in a new deck, so its rank is that modulo 13.
import { DECK, RANKS, SUITS, type Card } from '../engine/cards.ts';
import { layOut } from '../engine/shoe.ts';
import { firstSkipped, referenceShuffle } from './reference-shuffle.ts';
import { firstCards, freshSeeds, PRODUCTION, type Source } from './samples.ts';
import {
  addTo,
  chiSquare,
  countCells,
  exactCheck,
  fit,
  pearson,
  runTests,
  type Measurement,
  type Suite,
  type Test,
} from './statistics.ts';

const COMPARED_SHOES = 200;
const NUMBER_OF = new Map<Card | undefined, number>(DECK.map((card, index) => [card, index]));

interface Sample {
  readonly shoes: number;
  /** The cards in one shoe. */
  readonly size: number;
  /** One shoe after another. Anything that is not a card is 255. */
  readonly cards: Uint8Array;
  /** The first cards that one secret gives with the client seeds 0, 1, 2 and so on. */
  readonly steered: Uint8Array;
  /** How often each position of the new shoe was chosen first. */
  readonly choices: Uint32Array;
}

const TESTS: readonly Test<Sample>[] = [
  {
    name: 'Every card in every position',
    method: 'Each of the 52 cards is as frequent as the next at each position of the shoe.',
    measure: (sample) =>
      overWholeShoes(
        sample,
        sample.size * DECK.length,
        (sample.size - 1) * (DECK.length - 1),
        (place, card) => place * DECK.length + card,
      ),
  },
  {
    name: 'Distance moved',
    method:
      'A card lies at each distance from its place in a new deck equally often, modulo 52. The usual slips in a shuffle show here first.',
    measure: (sample) =>
      overWholeShoes(
        sample,
        DECK.length,
        DECK.length - 1,
        (place, card) => (card - place + sample.size) % DECK.length,
      ),
  },
  {
    name: 'Scaled output',
    method:
      'With the cards numbered, so that copies cannot hide a bias, the shuffle’s first choice falls on each equally often.',
    measure: ({ choices }) => fit(choices),
  },
  {
    name: 'First card',
    method: 'Each of the 52 cards is dealt first equally often.',
    measure: (sample) => fit(countCells(DECK.length, sample.shoes, (shoe) => cardAt(sample, shoe, 0))),
  },
  {
    name: 'Ranks of the first two cards',
    method: 'The 169 pairs of ranks have the chances of drawing without replacement.',
    measure: (sample) => sequences(sample, 2, RANKS.length, rankAt, () => 0),
  },
  {
    name: 'Suits of the first three cards',
    method: 'The 64 sequences of suits have the chances of drawing without replacement.',
    measure: (sample) => sequences(sample, 3, SUITS.length, suitAt, () => 0),
  },
  {
    name: 'Neighbours',
    method: 'The same for the ranks of two neighbouring cards, at a position that moves on with each shoe.',
    measure: (sample) => sequences(sample, 2, RANKS.length, rankAt, (shoe) => shoe % (sample.size - 1)),
  },
  {
    name: 'Successive rounds',
    method:
      'A shoe’s first card lies at each distance from that of the shoe before equally often, modulo 52.',
    measure(sample) {
      const step = (shoe: number): number =>
        DECK.length + cardAt(sample, shoe + 1, 0) - cardAt(sample, shoe, 0);
      return fit(countCells(DECK.length, sample.shoes - 1, (shoe) => step(shoe) % DECK.length));
    },
  },
  {
    name: 'Client seeds',
    method: 'With one secret and the client seeds 0, 1, 2 and so on, each card is dealt first equally often.',
    measure: ({ steered }) => fit(countCells(DECK.length, steered.length, (index) => steered[index] ?? 0)),
  },
];

export function testShoes(decks: number, shoes: number, source = PRODUCTION): Suite {
  const sample = drawSample(decks, shoes, source);
  return {
    title: `Shoes of ${decks} ${decks === 1 ? 'deck' : 'decks'}`,
    sample: `${shoes.toLocaleString('en')} whole shoes of ${sample.size} cards, each from a fresh secret`,
    results: [
      exactCheck('Whole shoes', 'Every shoe holds each card once for each deck.', areWhole(sample, decks)),
      exactCheck(
        'Published steps',
        `${COMPARED_SHOES} more shoes lie as a second implementation of the steps says, which uses OpenSSL’s HMAC.`,
        followsPublishedSteps(decks, source),
      ),
      exactCheck(
        'No modulo bias',
        'For every number of cards left, the shuffle is fed the numbers on both sides of the limit, and skips exactly those that it must. No sample could show a bias this small.',
        skipsAtTheLimit(decks, source),
      ),
      ...runTests(TESTS, sample, () => drawSample(decks, shoes, source)),
    ],
  };
}

function drawSample(decks: number, shoes: number, source: Source): Sample {
  const size = decks * DECK.length;
  const numberOf = (card: Card | undefined): number => NUMBER_OF.get(card) ?? 255;
  const cards = new Uint8Array(shoes * size);
  for (let index = 0; index < shoes; index++) {
    const shoe = source.shoe(decks, freshSeeds(source));
    for (let place = 0; place < size; place++) cards[index * size + place] = numberOf(shoe(place));
  }
  const serverSeed = source.newSecret();
  const steered = new Uint8Array(shoes).map((_, index) =>
    numberOf(source.shoe(decks, { serverSeed, clientSeed: String(index) })(0)),
  );
  // The shuffle never looks at a card, so a number can stand for one.
  const numbered = Array.from({ length: size }, (_, place) => String(place) as Card);
  const choices = countCells(size, shoes, () =>
    Number(source.shuffle(numbered, source.numbers(freshSeeds(source)))(0)),
  );
  return { shoes, size, cards, steered, choices };
}

function cardAt({ cards, size }: Sample, shoe: number, place: number): number {
  return cards[shoe * size + place] ?? 0;
}

function rankAt(sample: Sample, shoe: number, place: number): number {
  return cardAt(sample, shoe, place) % RANKS.length;
}

function suitAt(sample: Sample, shoe: number, place: number): number {
  return Math.floor(cardAt(sample, shoe, place) / RANKS.length);
}

/** The cards of one shoe are not independent, which makes Pearson's statistic larger by size / (size - 1). */
function overWholeShoes(
  { cards, size }: Sample,
  cells: number,
  degreesOfFreedom: number,
  cellOf: (place: number, card: number) => number,
): Measurement {
  const counts = countCells(cells, cards.length, (index) => cellOf(index % size, cards[index] ?? 0));
  return chiSquare((pearson(counts) * (size - 1)) / size, degreesOfFreedom);
}

/** One run of cards from each shoe, by their ranks or suits. A cell's digits, in base `kinds`, are that run. */
function sequences(
  sample: Sample,
  length: number,
  kinds: number,
  kindAt: typeof rankAt,
  startIn: (shoe: number) => number,
): Measurement {
  const places = Array.from({ length }, (_, place) => place);
  const counts = countCells(kinds ** length, sample.shoes, (shoe) =>
    places.reduce((cell, place) => cell * kinds + kindAt(sample, shoe, startIn(shoe) + place), 0),
  );
  return fit(counts, (cell) => {
    const drawn = places.map((place) => Math.floor(cell / kinds ** place) % kinds);
    return drawn.reduce((chance, kind, place) => {
      const gone = drawn.slice(0, place).filter((earlier) => earlier === kind).length;
      return (chance * (sample.size / kinds - gone)) / (sample.size - place);
    }, 1);
  });
}

function areWhole(sample: Sample, decks: number): boolean {
  const counts = new Uint32Array(DECK.length);
  for (let shoe = 0; shoe < sample.shoes; shoe++) {
    counts.fill(0);
    for (let place = 0; place < sample.size; place++) addTo(counts, cardAt(sample, shoe, place));
    if (counts.some((count) => count !== decks)) return false;
  }
  return true;
}

function followsPublishedSteps(decks: number, source: Source): boolean {
  return Array.from({ length: COMPARED_SHOES }, () => freshSeeds(source)).every((seeds) => {
    const dealt = firstCards(seeds, decks, decks * DECK.length, source);
    return referenceShuffle(decks, seeds).every(({ card }, place) => card === dealt[place]);
  });
}

/** Each choice is offered the first and the last number that must be skipped, and then the last that may be taken. */
function skipsAtTheLimit(decks: number, source: Source): boolean {
  const laidOut = layOut(decks);
  const numbers = laidOut.flatMap((_, place) => {
    const limit = firstSkipped(laidOut.length - place);
    return [...(limit < 2 ** 32 ? [limit, 2 ** 32 - 1] : []), limit - 1];
  });
  let read = 0;
  const shoe = source.shuffle(laidOut, () => numbers[read++] ?? 0);
  // That number picks the last card, and swapping each in turn with the last moves them all on by one place.
  return laidOut.every((_, place) => shoe(place) === laidOut.at(place - 1)) && read === numbers.length;
}
