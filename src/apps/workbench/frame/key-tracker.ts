import type { TFunction } from 'i18next';
import type { Translator } from '../../../client/i18n/translator.ts';

interface TrackedText {
  readonly key: string;
  /** What was set into it, as a box's name is. */
  readonly parts: readonly string[];
}

type Translate = (key: string, options: object) => { res: string; exactUsedKey: string };

/** Wraps a translator and notes each text that it gives, so that a text on the screen can be traced to its key. */
export class KeyTracker {
  readonly translator: Translator;
  /** By the text in capitals, as the felt would have it. */
  readonly #texts = new Map<string, Map<string, TrackedText>>();
  readonly #answers = new Map<string, TrackedText & { readonly text: string; readonly capitals: string }>();

  constructor(translator: Translator) {
    const translate = translator.t as unknown as Translate;
    const t = (key: string, values: object = {}): string => {
      const question = key + JSON.stringify(values);
      let answer = this.#answers.get(question);
      if (!answer) {
        const { res: text, exactUsedKey } = translate(key, { ...values, returnDetails: true });
        const parts = Object.values(values).map(String);
        answer = { key: exactUsedKey, parts, text, capitals: text.toLocaleUpperCase(translator.language) };
        this.#answers.set(question, answer);
      }
      const same = this.#texts.get(answer.capitals) ?? new Map<string, TrackedText>();
      this.#texts.set(answer.capitals, same.set(answer.key, answer));
      return answer.text;
    };
    this.translator = { ...translator, t: t as unknown as TFunction };
  }

  clear(): void {
    this.#texts.clear();
  }

  get used(): string[] {
    return [...new Set([...this.#texts.values()].flatMap((same) => [...same.keys()]))];
  }

  /** Every key that gave this text, or a part of it. Its own come first. */
  keysOf(text: string): string[] {
    if (!/\p{L}/u.test(text) && !this.#texts.has(text)) return [];
    const capitals = text.toLocaleUpperCase(this.translator.language);
    const pieces = this.#texts.has(capitals) ? [capitals] : this.#piecesOf(capitals);
    const own = pieces.flatMap((piece) => [...(this.#texts.get(piece)?.values() ?? [])]);
    const parts = new Set(own.flatMap(({ parts }) => parts.filter((part) => part.length < text.length)));
    return [...new Set([...own.map(({ key }) => key), ...[...parts].flatMap((part) => this.keysOf(part))])];
  }

  /** The whole texts that were joined to make this one. The longest are taken out first. */
  #piecesOf(joined: string): string[] {
    let rest = joined;
    return [...this.#texts.keys()]
      .filter((piece) => joined.includes(piece))
      .sort((a, b) => b.length - a.length)
      .filter((piece) => {
        const at = rest.indexOf(piece);
        const [before, after] = [rest.slice(0, at), rest.slice(at + piece.length)];
        if (at < 0 || /\p{L}$/u.test(before) || /^\p{L}/u.test(after)) return false;
        rest = `${before} ${after}`;
        return true;
      });
  }
}
