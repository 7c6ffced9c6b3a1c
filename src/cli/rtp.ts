import { Command } from 'commander';
import type { Rules } from '../engine/rules.ts';
import { rulesOption } from './options.ts';
import { showsColour } from './terminal.ts';

export function rtpCommand(): Command {
  return new Command('rtp')
    .description('compute the exact return to player, and print the best play')
    .addOption(rulesOption())
    .option('--json', 'print { rtp, houseEdge, averageStake } as fractions')
    .addHelpText('after', `\nExample:\n  blackjack-table rtp --rules '{"decks":8,"dealerHitsSoft17":true}'`)
    .action(async ({ rules, json }: { rules: Rules; json?: true }) => {
      if (json) {
        const { exactReturn } = await import('../odds/return.ts');
        console.log(JSON.stringify(exactReturn(rules)));
      } else {
        const { rtpReport } = await import('./rtp-report.ts');
        console.log(rtpReport(rules, showsColour(process.stdout)));
      }
    });
}
