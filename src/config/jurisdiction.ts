import * as v from 'valibot';
import { flag, mustBe, numberUpTo, strictObject } from '../validation/check.ts';
import { LanguageCodeSchema } from './languages.ts';

const SWITCHES = {
  /** From one deal to the next. */
  minRoundSeconds: v.optional(numberUpTo(60), 0),
  /** No speed setting, and nothing else that brings a result sooner. */
  fixedSpeed: v.optional(flag, false),
  netPosition: v.optional(flag, false),
  timePlayed: v.optional(flag, false),
  clock: v.optional(flag, false),
  /** 0 is never. */
  realityCheckMinutes: v.optional(numberUpTo(1440), 0),
  /** The self-test, limits and self-exclusion links, always in view. */
  safetyLinks: v.optional(flag, false),
  /** A language that the rules page always offers. */
  rulesLanguage: v.optional(LanguageCodeSchema),
};

export const SwitchesSchema = v.object(SWITCHES);
export type JurisdictionSwitches = v.InferOutput<typeof SwitchesSchema>;

const PROFILES = {
  GB: { minRoundSeconds: 5, fixedSpeed: true, netPosition: true, timePlayed: true, realityCheckMinutes: 60 },
  SE: { minRoundSeconds: 3, safetyLinks: true },
  MT: { clock: true, realityCheckMinutes: 60 },
  RO: { rulesLanguage: 'ro' },
} satisfies Record<string, Partial<JurisdictionSwitches>>;

const PROFILE_NAMES = Object.keys(PROFILES) as (keyof typeof PROFILES)[];
const ProfileSchema = v.picklist(PROFILE_NAMES, mustBe(`one of ${PROFILE_NAMES.join(', ')}`));

/** A profile's name, or switches, which override those of the profile that they may name. */
export const JurisdictionSchema = v.pipe(
  v.unknown(),
  v.transform((input) => {
    const given = typeof input === 'string' ? { profile: input } : input;
    return v.is(v.looseObject({ profile: ProfileSchema }), given)
      ? { ...PROFILES[given.profile], ...given }
      : given;
  }),
  strictObject({ profile: v.optional(ProfileSchema), ...SWITCHES }),
);

/** Whether anything shows the player's time or net position, which must then outlast the page. */
export function showsSitting({
  netPosition,
  timePlayed,
  realityCheckMinutes,
}: JurisdictionSwitches): boolean {
  return netPosition || timePlayed || realityCheckMinutes > 0;
}

/** How long until the next deal, given the time since the last. It is never more than the whole period. */
export function dealWaitMs(sinceDealMs: number, { minRoundSeconds }: JurisdictionSwitches): number {
  return Math.ceil(Math.max(0, minRoundSeconds * 1000 - Math.max(0, sinceDealMs)));
}
