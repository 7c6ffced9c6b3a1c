import { test } from 'vitest';
import { expectRandomRoundsReadable, SCREENS } from './readability.ts';

test.each(SCREENS)(
  'random rounds are readable at every step at %i×%i, with %i parts in the strip',
  expectRandomRoundsReadable,
);
