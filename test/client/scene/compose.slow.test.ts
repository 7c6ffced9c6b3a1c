import { test } from 'vitest';
import { expectHardRoundsReadable, expectRandomRoundsReadable, SCREENS } from './readability.ts';

test.each(SCREENS)(
  'the hard rounds are readable at every step at %i×%i, with %i parts in the strip',
  expectHardRoundsReadable,
);

test.each(SCREENS)(
  'random rounds are readable at every step at %i×%i, with %i parts in the strip',
  expectRandomRoundsReadable,
);
