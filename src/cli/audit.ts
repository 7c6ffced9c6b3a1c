import { once } from 'node:events';
import { Command, Option } from 'commander';
import { AUDIT_ACTIONS, readAudit } from '../server/backoffice/audit.ts';
import type { AuditAction } from '../server/console/api.ts';
import {
  databaseUrlOption,
  dataOption,
  operatorOption,
  parseTime,
  roundFilter,
  withBackOffice,
  type PeriodOptions,
} from './database.ts';
import { notBlank, uuid } from './options.ts';

const PAGE_SIZE = 1000;

interface Options extends PeriodOptions {
  readonly action?: AuditAction;
  readonly staff?: string;
  readonly round?: string;
}

export function auditCommand(): Command {
  return new Command('audit')
    .description('print the audit log, newest first, with a line of JSON for each entry')
    .option('--from <time>', 'entries at this time or later', parseTime)
    .option(
      '--to <time>',
      "and before this one. A bare date starts in the operator's zone, or UTC",
      parseTime,
    )
    .addOption(new Option('--action <name>', 'only this kind').choices(AUDIT_ACTIONS))
    .option('--staff <name>', 'only what this member of staff did', notBlank)
    .option('--round <id>', 'only about this round', uuid)
    .addOption(operatorOption())
    .option('--wallet <name>', 'which operator is meant, if two have the id', notBlank)
    .addOption(dataOption())
    .addOption(databaseUrlOption())
    .action((options: Options) =>
      withBackOffice(options, async (database) => {
        const { operator, from, to } = await roundFilter(database, options);
        let cursor: string | undefined;
        do {
          const page = await readAudit(database, {
            ...options,
            operator,
            from,
            to,
            cursor,
            limit: PAGE_SIZE,
          });
          const lines = page.entries.map((entry) => `${JSON.stringify(entry)}\n`);
          if (!process.stdout.write(lines.join(''))) await once(process.stdout, 'drain');
          cursor = page.next ?? undefined;
        } while (cursor !== undefined);
      }),
    );
}
