import { Command } from 'commander';
import type { DoorOptions } from './close-run.ts';
import { databaseUrlOption, dataOption, notBlank, reportingFaults } from './database-options.ts';

export function closeCommand(): Command {
  return doorCommand('close', 'let rounds in play finish, and start no new one');
}

export function openCommand(): Command {
  return doorCommand('open', 'undo "close"');
}

function doorCommand(name: 'close' | 'open', description: string): Command {
  return new Command(name)
    .description(description)
    .option('--table <name>', 'only this table', notBlank)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action(async (options: DoorOptions, command: Command) => {
      await reportingFaults(command, (await import('./close-run.ts'))[name](options));
    });
}
