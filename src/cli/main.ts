#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { checkServerCommand } from './check-server.ts';
import { closeCommand, openCommand } from './close.ts';
import { exportCommand } from './export.ts';
import { localeCommand } from './locale.ts';
import { owedCommand } from './owed.ts';
import { replayCommand } from './replay.ts';
import { reportCommand } from './report.ts';
import { rtpCommand } from './rtp.ts';
import { serveCommand } from './serve.ts';
import { simulateCommand } from './simulate.ts';
import { siteCommand } from './site.ts';
import { verifyCommand } from './verify.ts';
import { voidCommand } from './void.ts';

const manifest = new URL('../../../package.json', import.meta.url);
const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

await new Command('blackjack-table')
  .description('Casino blackjack: the game server, and the rules engine on the command line.')
  .version(version)
  .addCommand(serveCommand())
  .addCommand(siteCommand())
  .addCommand(closeCommand())
  .addCommand(openCommand())
  .addCommand(voidCommand())
  .addCommand(owedCommand())
  .addCommand(exportCommand())
  .addCommand(reportCommand())
  .addCommand(replayCommand())
  .addCommand(verifyCommand())
  .addCommand(checkServerCommand())
  .addCommand(rtpCommand())
  .addCommand(simulateCommand())
  .addCommand(localeCommand())
  .parseAsync();
