import * as v from 'valibot';
import { mustBe, strictObject, webAddress } from '../validation/check.ts';
import { TermsSchema } from './languages.ts';

export const THEMES = ['emerald', 'sapphire', 'ruby'] as const;
export const ThemeSchema = v.picklist(THEMES, mustBe(`one of ${THEMES.join(', ')}`));

const hex = mustBe('a colour of six hexadecimal digits, such as "#147452"');
const colour = v.optional(v.pipe(v.string(hex), v.regex(/^#[0-9a-fA-F]{6}$/, hex)));

const image = mustBe('an http or https address, a path such as "logo.svg", or a data:image/ address');
const IMAGE_ADDRESS = /^(?:https?:\/\/[\w.-]+(?::\d+)?\/\S+|data:image\/.+|\/?[\w.-][^:\\]*)$/;

export const BRAND = {
  theme: v.optional(ThemeSchema),
  felt: colour,
  rail: colour,
  accent: colour,
  cardBack: colour,
  logo: v.optional(v.pipe(v.string(image), v.regex(IMAGE_ADDRESS, image))),
  words: v.optional(TermsSchema),
};

export const BrandSchema = strictObject(BRAND);
export type Brand = v.InferOutput<typeof BrandSchema>;
export type Theme = (typeof THEMES)[number];

export const SAFETY_LINKS = ['selfTest', 'limits', 'selfExclusion'] as const;

const link = v.optional(webAddress);
export const LINKS = { lobby: link, deposit: link, selfTest: link, limits: link, selfExclusion: link };
export const LinksSchema = strictObject(LINKS);
export type Links = v.InferOutput<typeof LinksSchema>;
