/**
 * The language that the player chose, if it still stands. Most operators send `lang` at every launch, so it
 * cannot always win; but a new `lang` means that the player has since changed language on the operator's site.
 */
export function ownLanguage(
  { language, launchLanguage }: { readonly language?: unknown; readonly launchLanguage?: unknown },
  lang: string,
): string {
  return typeof language === 'string' && (lang === '' || lang === launchLanguage) ? language : '';
}
