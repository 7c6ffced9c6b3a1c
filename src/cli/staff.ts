import { Command, InvalidArgumentError, Option } from 'commander';
import { findOperator, type OperatorScope } from '../server/backoffice/accounts.ts';
import { addStaff, listStaff, removeStaff, ROLES } from '../server/backoffice/staff.ts';
import type { Role } from '../server/console/api.ts';
import { walletNameOf, walletNamesShownAs } from '../server/operator-config.ts';
import { OperatorError } from '../server/operator-error.ts';
import type { Database } from '../server/store/schema.ts';
import {
  commandActor,
  databaseUrlOption,
  dataOption,
  operatorOption,
  staffOption,
  withBackOffice,
  type DatabaseOptions,
  type StaffOptions,
} from './database.ts';
import { notBlank } from './options.ts';

interface ChangeOptions extends DatabaseOptions, StaffOptions {
  readonly reason?: string;
}

interface AddOptions extends ChangeOptions {
  readonly role: Role;
  readonly operator?: string;
  readonly wallet?: string;
}

export function staffCommand(): Command {
  const staff = new Command('staff').description("add, list and remove the back office's personal keys");
  const add = staff
    .command('add')
    .description('print a new personal key, which is never shown again')
    .argument('<name>', 'as the audit log will show it', parseName)
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).makeOptionMandatory())
    .addOption(operatorOption('the one operator whom they may see'))
    .option(
      '--wallet <name>',
      "that operator's wallet, such as hub88, if it is not a configured one",
      notBlank,
    )
    .action(addMember);
  staff
    .command('list')
    .description('print a line of JSON for each member of staff')
    .action((options: DatabaseOptions) => withBackOffice(options, listMembers));
  const remove = staff
    .command('remove')
    .description('remove a key, and end its sessions at once')
    .argument('<name>', 'as "staff list" shows it', parseName)
    .action((name: string, options: ChangeOptions) =>
      withBackOffice(options, async (database) => {
        await removeStaff(database, commandActor(options), name, options.reason);
        console.error(`The key of ${name} is removed, and its sessions have ended.`);
      }),
    );
  for (const command of [add, remove])
    command.option('--reason <text>', 'for the audit log', notBlank).addOption(staffOption());
  for (const command of staff.commands) command.addOption(dataOption()).addOption(databaseUrlOption());
  return staff.addHelpText(
    'after',
    '\nOn the built-in database, stop the server first. On PostgreSQL these work beside it.',
  );
}

function parseName(text: string): string {
  if (text === text.trim() && /^[^\p{C}]{1,100}$/u.test(text)) return text.normalize();
  throw new InvalidArgumentError('It must be 1 to 100 visible characters, with no space at either end.');
}

async function addMember(name: string, options: AddOptions): Promise<void> {
  const { role, operator, wallet, reason } = options;
  if (wallet !== undefined && operator === undefined) throw new OperatorError('--wallet needs --operator.');
  // The built-in database cannot be opened beside a server, so the first keys are best made before one has run.
  await withBackOffice({ ...options, create: true }, async (database) => {
    const scope = operator === undefined ? undefined : await scopeOf(database, operator, wallet);
    console.log(await addStaff(database, commandActor(options), { name, role, scope, reason }));
  });
}

/** An operator that the database does not know yet is taken on trust only where no misspelling could be seen. */
async function scopeOf(database: Database, id: string, wallet?: string): Promise<OperatorScope> {
  const configured = { id, wallets: [walletNameOf(id)] };
  if (wallet !== undefined)
    return walletNamesShownAs(wallet).includes(walletNameOf(id)) ? configured : { id, wallets: [wallet] };
  if (await database.selectFrom('heartbeat').select('id').executeTakeFirst())
    return findOperator(database, id);
  console.error(
    `No server has run on this database, so "${id}" is taken to be an id under "operators" in its configuration. For one of Hub88's, add --wallet hub88.`,
  );
  return configured;
}

async function listMembers(database: Database): Promise<void> {
  const members = await listStaff(database);
  for (const member of members) console.log(JSON.stringify(member));
  if (members.length === 0) console.error('Nobody has a key. "staff add" makes one.');
}
