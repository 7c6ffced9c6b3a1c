import { Command } from 'commander';
import { wholeNumberFrom } from '../../../src/cli/options.ts';
import { runCampaign } from './campaign.ts';

const MAX_RECOVERY_SECONDS = 15;

const { rounds, seed, outageSeconds } = new Command('npm run campaign --')
  .description(
    'Play through wallet faults, outages, killed servers and database crashes, then audit the books.',
  )
  .option('--rounds <count>', 'how many', wholeNumberFrom(100, 1e6), 100_000)
  .option('--seed <number>', 'of the faults and the play', wholeNumberFrom(0, 1e9), 1)
  .option('--outage-seconds <number>', 'how long each outage lasts', wholeNumberFrom(1, 600), 35)
  .parse()
  .opts();

const began = Date.now();
const seconds = () => Math.round((Date.now() - began) / 1000);
const result = await runCampaign({
  rounds,
  seed,
  players: 100,
  kills: Math.ceil(rounds / 2000),
  crashes: Math.ceil(rounds / 10_000),
  outagesEach: Math.ceil(rounds / 50_000),
  outageMs: outageSeconds * 1000,
  limitMs: 1_200_000 + 50 * rounds,
  onUpset: (what, { dealt }) => console.error(`${seconds()} s, ${dealt} rounds: ${what}`),
});
console.log(JSON.stringify({ seed, seconds: seconds(), ...result }, null, 2));
const slowest = Math.max(...Object.values(result.secondsToRecover).flat());
process.exitCode = result.disagreements.length > 0 || slowest > MAX_RECOVERY_SECONDS ? 1 : 0;
