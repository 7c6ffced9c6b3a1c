import { HASH_LIBRARY } from '../../server/integrity.ts';
import type { Findings } from '../findings.ts';
import { Paragraphs, renderPage, Table } from './page.tsx';

export function checksumsPage(findings: Findings): string {
  const { build, files } = findings;
  return renderPage(
    findings,
    'Checksums',
    <>
      <Paragraphs
        texts={[
          `The build finds the files that decide outcomes by following every import from the code that deals, plays and times out a round, down into the hash library \`${HASH_LIBRARY}\`. It adds the files that hand the generator to that code, and those through which staff end a round. Node.js and the other libraries are not in the list.`,
          `The version \`${files.version}\` ends in the first 12 digits of the SHA-256 of \`SHA256SUMS\`. So a change to any of these files gives another version, and each round names the files that dealt it.`,
          'The rules and paytables are configuration, and not files. Each round stores those that it was dealt under, and the audit log records each change to them.',
        ]}
      />
      <h2>How to check them</h2>
      <Paragraphs
        texts={[
          'A server checks its files as it starts and once a day. While one differs it deals no new round, lets open rounds finish, and says so in its log, its audit log and its metrics.',
          'That catches damage and a careless change. It cannot catch someone who also rewrites the list or the check, so keep your own copy of `SHA256SUMS`. The first command checks an installation against it, and the second a running server, through its metrics port:',
        ]}
      />
      <pre>
        {[
          'blackjack-table checksums --against SHA256SUMS',
          'blackjack-table checksums --against SHA256SUMS --server http://127.0.0.1:9090',
        ].join('\n')}
      </pre>
      <Paragraphs
        texts={[
          'To rely on none of the product’s code, run these in the package’s folder. If npm has put the library beside the package, run the second in the folder that holds `node_modules`.',
        ]}
      />
      <pre>
        {[
          "grep '  dist/' /path/to/SHA256SUMS | sha256sum -c",
          "grep '  node_modules/' /path/to/SHA256SUMS | sha256sum -c",
        ].join('\n')}
      </pre>
      <h2>The files</h2>
      <Table
        columns={['File', 'SHA-256']}
        rows={[...build.checksums].map(([name, checksum]) => [
          <code>{name}</code>,
          <>
            <code>{checksum}</code>
            {files.changed.includes(name) && (
              <div class="failed">
                FAILED. On disk it is <code>{files.files[name] ?? 'missing'}</code>
              </div>
            )}
          </>,
        ])}
      />
    </>,
  );
}
