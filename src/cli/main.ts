#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { OperatorError } from '../server/operator-error.ts';

/** Only the chosen command is loaded, so that `rtp` does not wait for a web server and a database driver. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  serve: async () => (await import('./serve.ts')).serveCommand(),
  site: async () => (await import('./site.ts')).siteCommand(),
  close: async () => (await import('./close.ts')).closeCommand(),
  open: async () => (await import('./close.ts')).openCommand(),
  rounds: async () => (await import('./rounds.ts')).roundsCommand(),
  round: async () => (await import('./rounds.ts')).roundCommand(),
  player: async () => (await import('./player.ts')).playerCommand(),
  'play-out': async () => (await import('./void.ts')).playOutCommand(),
  void: async () => (await import('./void.ts')).voidCommand(),
  owed: async () => (await import('./owed.ts')).owedCommand(),
  'after-restore': async () => (await import('./after-restore.ts')).afterRestoreCommand(),
  export: async () => (await import('./export.ts')).exportCommand(),
  report: async () => (await import('./report.ts')).reportCommand(),
  staff: async () => (await import('./staff.ts')).staffCommand(),
  audit: async () => (await import('./audit.ts')).auditCommand(),
  pseudonymise: async () => (await import('./pseudonymise.ts')).pseudonymiseCommand(),
  replay: async () => (await import('./replay.ts')).replayCommand(),
  verify: async () => (await import('./verify.ts')).verifyCommand(),
  'check-server': async () => (await import('./check-server.ts')).checkServerCommand(),
  'check-wallet': async () => (await import('./check-wallet.ts')).checkWalletCommand(),
  rtp: async () => (await import('./rtp.ts')).rtpCommand(),
  simulate: async () => (await import('./simulate.ts')).simulateCommand(),
  rng: async () => (await import('./rng.ts')).rngCommand(),
  'lab-pack': async () => (await import('./lab-pack.ts')).labPackCommand(),
  checksums: async () => (await import('./checksums.ts')).checksumsCommand(),
  locale: async () => (await import('./locale.ts')).localeCommand(),
};

const manifest = new URL('../../../package.json', import.meta.url);
const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };

/** These promise with their exit status that all was written, or all was checked. */
const WHOLE_OR_FAILED = [
  'audit',
  'export',
  'verify',
  'check-server',
  'check-wallet',
  'after-restore',
  'lab-pack',
  'checksums',
];

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  const name = process.argv[2] ?? '';
  if (name === 'serve') return;
  // A reader such as `head` may close the pipe early, which is otherwise no fault.
  if (error.code === 'EPIPE' && !WHOLE_OR_FAILED.includes(name)) process.exit();
  console.error(`The output of ${name} is not complete: ${error.message}`);
  process.exit(1);
});

const program = new Command('blackjack-table')
  .description('Casino blackjack: the game server, and the rules engine on the command line.')
  .version(version);
const chosen = Object.entries(COMMANDS).find(([name]) => name === process.argv[2])?.[1];
for (const load of chosen ? [chosen] : Object.values(COMMANDS)) program.addCommand(await load());

// A command reports a fault that its user can mend by throwing an OperatorError, which needs no stack trace.
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof OperatorError)) throw error;
  program.error(error.message);
}
