import type { VNode } from 'preact';
import type { Findings } from '../findings.ts';
import { SIDE_BET_NAMES } from './game-rules.ts';
import { fileOfGame, Items, noted, percent, renderPage, Table, Text } from './page.tsx';

/** Each names the page of the manual that says more. */
const REQUIREMENTS: readonly (readonly [asked: string, met: string, manual: string])[] = [
  [
    'No outcome logic in the client',
    'For real money the page sends bets and choices, and shows the server’s replies. The server alone holds the secret, draws the cards and settles. The page replays a round only once it is over, to check it.',
    'protocol.md',
  ],
  [
    'A cryptographic shuffle without bias',
    'A fresh 256-bit secret keys HMAC-SHA256 for every round. It drives a Fisher–Yates shuffle with rejection sampling. See Shuffle and Tests in this pack.',
    'fairness.md',
  ],
  [
    'A tool that collects raw and scaled output',
    '`rng --bytes`, `rng --numbers` and `rng --shoes` call the functions that deal real rounds.',
    'laboratory.md',
  ],
  [
    'Checksums that can be checked on a running server',
    'A server checks its files as it starts, daily and on request, and deals no new round while one differs. See Checksums in this pack.',
    'laboratory.md',
  ],
  [
    'Recall of each round',
    'The player’s history and the staff’s console show the cards, the choices, the amounts and the balances before and after. `round` and `export` give them on the command line, and `verify` replays an export.',
    'back-office.md',
  ],
  [
    'Exact resumption',
    'Each move is stored before it is answered, and the secret fixes the shoe. A round goes on with the same cards on any device and any server. One that is abandoned is played out, and not refunded.',
    'server.md',
  ],
  [
    'A way to close the game',
    '`close`, the console or the configuration closes one table or all of them, for one operator or for everyone. Open rounds can still be finished.',
    'back-office.md',
  ],
  [
    'Actual against theoretical return',
    '`report` gives both, and the console draws them with an error band.',
    'back-office.md',
  ],
  [
    'A log of significant events, with who and why',
    'The audit log holds voids, payments that staff settle, closures, blocks, changes of staff and of configuration, starts and failed checks of the files. The database refuses to change an entry. `audit` prints it.',
    'staff.md',
  ],
  [
    'The same information in every language',
    'Every language has the same texts, and the rules page fills in limits, odds and returns from the table itself. `locale check` finds a missing text or figure, and `locale export` writes a language beside the English.',
    'localisation.md',
  ],
];

export function overviewPage(findings: Findings): string {
  const { files, platform, games, suites, failed } = findings;
  const tests = suites.flatMap(({ results }) => results).length;
  return renderPage(
    findings,
    'Pack for the test laboratory',
    <>
      <p>
        This pack describes the blackjack tables of one configuration, and the build that deals them. It
        prepares for a laboratory’s examination. Nothing in it says that the game is certified, or that it
        complies with any standard or law.
      </p>
      <div class={`verdict ${failed.length > 0 ? 'failed' : 'passed'}`}>
        <p>
          {failed.length > 0 ? `${failed.length} of` : 'All'} <a href="tests.html">{tests} tests</a>{' '}
          {failed.length > 0
            ? 'failed. Do not submit this pack, and do not deal with this build.'
            : 'passed.'}
        </p>
        {failed.length > 0 && (
          <ul>
            <Items texts={failed} />
          </ul>
        )}
      </div>
      <Table
        rows={[
          [
            'Version',
            noted(<code>{files.version}</code>, 'A server stores this with each round that it deals.'),
          ],
          ['Tested with', platform],
        ]}
      />

      <h2>Games</h2>
      <p>Each game’s page has its rules, limits, paytables, returns, variance and strategy.</p>
      <Table
        columns={['Game', 'Tables', 'Decks', 'Return, exact', 'Side bets’ returns, exact']}
        numbers={[2, 3, 4]}
        rows={games.map((game) => [
          <a href={fileOfGame(findings, game)}>{game.name}</a>,
          game.tables.map(([name]) => name).join(', '),
          game.rules.decks,
          percent(game.exact.rtp),
          game.exact.sideBets.length === 0
            ? 'none'
            : game.exact.sideBets.map(({ kind, rtp }): VNode => (
                <div>{`${SIDE_BET_NAMES[kind]} ${percent(rtp)}`}</div>
              )),
        ])}
      />

      <h2>The other files</h2>
      <Table
        rows={Object.entries({
          'shuffle.html': 'The generator, its scaling and the shuffle, with a worked example.',
          'tests.html': 'Tests of samples that were drawn for this pack.',
          'checksums.html': 'The files that decide outcomes, and how to check them.',
          SHA256SUMS: 'Their checksums, as sha256sum reads them.',
          'results.json': 'The figures, unrounded, for other programs.',
        }).map(([file, contents]) => [<a href={file}>{file}</a>, contents])}
      />

      <h2>What laboratories ask for</h2>
      <p>
        <Text>
          These are the usual requests, and not the clauses of any one standard. The commands are those of
          `blackjack-table`, and the manual is in the package’s `docs` folder.
        </Text>
      </p>
      <Table
        columns={['Request', 'Where it is met']}
        rows={REQUIREMENTS.map(([asked, met, manual]) => [
          noted(asked, `docs/${manual}`),
          <Text>{met}</Text>,
        ])}
      />

      <h2>What this pack leaves out</h2>
      <ul>
        <Items
          texts={[
            'The operator’s wallet, player accounts, age checks and exclusions.',
            'The hosting: the operating system and its source of entropy, the network, and who can reach the database.',
            'Play for fun, which the page deals by itself with the same rules.',
            'A long battery of the raw output. `docs/laboratory.md` shows how to run one.',
          ]}
        />
      </ul>
    </>,
  );
}
