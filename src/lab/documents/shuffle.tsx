import { DEFAULT_RULES } from '../../engine/rules.ts';
import { commitmentTo } from '../../fairness/shuffle.ts';
import type { Findings } from '../findings.ts';
import { firstSkipped, referenceShuffle } from '../reference-shuffle.ts';
import { Items, Paragraphs, renderPage, Table, Text } from './page.tsx';

const EXAMPLE = {
  serverSeed: Buffer.from(Array.from({ length: 32 }, (_, byte) => byte)).toString('hex'),
  clientSeed: 'lucky-16',
};

const CODE = [
  ['The secret', 'newSecret', 'server/context.js'],
  ['The stream', 'numbersFrom', 'fairness/shuffle.js'],
  ['Scaling', 'uniformBelow', 'engine/shoe.js'],
  ['The shuffle', 'shuffledShoe', 'engine/shoe.js'],
  ['From seeds to a shoe', 'provenShoe', 'fairness/shuffle.js'],
  ['The deal', 'playMove', 'server/play/decisions.js'],
];

export function shufflePage(findings: Findings): string {
  const { decks } = DEFAULT_RULES;
  return renderPage(
    findings,
    'The generator and the shuffle',
    <>
      <p>
        Two values decide every card of a round: a secret from the server and a seed from the player’s device.
        Nothing is carried from one round to the next, and neither the stakes nor earlier results play any
        part.
      </p>

      <h2>The secret</h2>
      <ol>
        <Items
          texts={[
            'The server takes 32 bytes from `crypto.randomBytes` of Node.js. That is OpenSSL’s cryptographic generator, which the operating system seeds. The game has no seed or generator state of its own, and no fallback if that call fails.',
            'It stores them as the account’s next secret, and sends the page their SHA-256 as a commitment.',
            'The page then sends a client seed with the bets. It is 128 random bits and any words of the player’s own, but the server takes any 1 to 128 printable ASCII characters.',
            'Once the wallet has taken the stake, the deal uses the secret and stores a fresh one in the same commit. No secret deals two rounds.',
            'When the round is over the secret is shown, and the page checks the commitment, the cards and the payout.',
          ]}
        />
      </ol>

      <h2>The stream</h2>
      <Paragraphs
        texts={[
          'Block `i` is the HMAC-SHA256 of the text `clientSeed:i`, keyed with the secret’s 32 bytes, for `i` = 0, 1, 2 and so on. Each block is read as eight unsigned big-endian 32-bit numbers. This is the raw output.',
        ]}
      />

      <h2>Scaling</h2>
      <Paragraphs
        texts={[
          'To choose among `n` cards, the next number `v` is skipped if it is `floor(2^32 / n) * n` or more. Otherwise the choice is `v mod n`. Exactly `floor(2^32 / n)` numbers lead to each choice, so none is favoured.',
        ]}
      />

      <h2>The shuffle</h2>
      <ol>
        <Items
          texts={[
            'The decks are laid out one after another, each as `AS 2S … KS AH … KH AD … KD AC … KC`. Positions count from 0, and `T` is a ten.',
            'For position `k`, with `n` cards from `k` to the end, the card at `k` is swapped with that at `k + (v mod n)`, which may be itself.',
            'The card that is now at `k` is the next to be dealt.',
          ]}
        />
      </ol>
      <p>
        This is the Fisher–Yates shuffle. The server runs it only as far as the round needs cards, which gives
        the same cards as shuffling the whole shoe first. No move of the player’s changes their order.
      </p>

      <h2>A worked example</h2>
      <Table
        rows={[
          ['Decks', decks],
          ['Secret', <code>{EXAMPLE.serverSeed}</code>],
          ['Commitment', <code>{commitmentTo(EXAMPLE.serverSeed)}</code>],
          ['Client seed', <code>{EXAMPLE.clientSeed}</code>],
        ]}
      />
      <Table
        columns={['k', 'n', 'v', 'Skipped from', 'v mod n', 'Swapped with', 'Card']}
        numbers={[0, 1, 2, 3, 4, 5, 6]}
        rows={referenceShuffle(decks, EXAMPLE)
          .slice(0, 10)
          .map(({ left, number, swappedWith, card }, place) => [
            place,
            left,
            number,
            firstSkipped(left),
            number % left,
            swappedWith,
            card,
          ])}
      />

      <h2>What this rests on</h2>
      <ul>
        <Items
          texts={[
            'Without the secret, the stream cannot be told from chance as long as HMAC-SHA256 is a pseudorandom function. The cards that are face up, and all earlier secrets, therefore say nothing of the cards to come.',
            'One client seed can lead to at most 2^256 shoes. One deck has about 2^226 orders, and two or more decks have far more than 2^256, so not every order of such a shoe can occur. A round uses only its first few cards.',
            'A secret is in the database before its round is over. No route, page or command shows it until then, but whoever can read the database could foresee cards.',
          ]}
        />
      </ul>

      <h2>Where the code is</h2>
      <Table
        columns={['Step', 'Function', 'File under dist/lib']}
        rows={CODE.map(([step, ...names]) => [step, ...names.map((name) => <code>{name}</code>)])}
      />

      <h2>Collecting your own samples</h2>
      <p>
        <Text>
          `rng` calls those same functions, with a fresh secret for each shoe’s worth of output. `--draws 8`
          takes a fresh one about as often as a short round does.
        </Text>
      </p>
      <pre>
        {[
          'blackjack-table rng --bytes 1e8 > raw.bin',
          'blackjack-table rng --numbers 1e6 --below 312 > scaled.txt',
          'blackjack-table rng --shoes 1e5 --decks 6 --secrets > shoes.txt',
        ].join('\n')}
      </pre>
    </>,
  );
}
