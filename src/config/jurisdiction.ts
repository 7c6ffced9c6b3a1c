import * as v from 'valibot';
import { crossCheck, flag, mustBe, numberUpTo, strictObject } from '../validation/check.ts';
import { LanguageCodeSchema } from './languages.ts';

const breakLength = mustBe('a number above 0, up to 1440');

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
  // These have no default, because an older page refuses a config.json that names them.
  /** The player may choose a shorter interval than `realityCheckMinutes`. */
  realityCheckChoice: v.optional(flag),
  /** The opening balance and the totals staked, won and lost. */
  sittingTotals: v.optional(flag),
  /** The player sets a time and a loss limit before the first deal. */
  sessionLimits: v.optional(flag),
  /** How long with no deal it takes for those limits to lapse. */
  sessionBreakMinutes: v.optional(
    v.pipe(v.number(breakLength), v.gtValue(0, breakLength), v.maxValue(1440, breakLength)),
  ),
};

export const SwitchesSchema = v.object(SWITCHES);
export type JurisdictionSwitches = v.InferOutput<typeof SwitchesSchema>;

const PROFILES = {
  GB: { minRoundSeconds: 5, fixedSpeed: true, netPosition: true, timePlayed: true, realityCheckMinutes: 60 },
  SE: { minRoundSeconds: 3, safetyLinks: true },
  MT: { clock: true, realityCheckMinutes: 60 },
  RO: { rulesLanguage: 'ro' },
  NL: { sittingTotals: true, rulesLanguage: 'nl' },
  ES: { sessionLimits: true, realityCheckMinutes: 60 },
  'CA-ON': { minRoundSeconds: 2.5, fixedSpeed: true, netPosition: true },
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
  crossCheck(
    'realityCheckChoice',
    ({ realityCheckChoice = false, realityCheckMinutes }) =>
      realityCheckChoice &&
      realityCheckMinutes === 0 &&
      'needs realityCheckMinutes, which is the longest interval that a player may choose',
  ),
);

/** `GB` and `MT` get their `realityCheckChoice` only here, so that an older page can still read their config.json. */
export function switchesOf({
  profile,
  ...switches
}: v.InferOutput<typeof JurisdictionSchema>): JurisdictionSwitches {
  const choosesCheck = (profile === 'GB' || profile === 'MT') && switches.realityCheckMinutes > 0;
  return { ...(choosesCheck && { realityCheckChoice: true }), ...switches };
}

/** Whether anything shows the player's time or money over the sitting, which must then outlast the page. */
export function showsSitting({
  netPosition,
  timePlayed,
  realityCheckMinutes,
  sittingTotals = false,
  sessionLimits = false,
}: JurisdictionSwitches): boolean {
  return netPosition || timePlayed || realityCheckMinutes > 0 || sittingTotals || sessionLimits;
}

/** How long until the next deal, given the time since the last. It is never more than the whole period. */
export function dealWaitMs(sinceDealMs: number, { minRoundSeconds }: JurisdictionSwitches): number {
  return Math.ceil(Math.max(0, minRoundSeconds * 1000 - Math.max(0, sinceDealMs)));
}
