import { ExpandedConfigSchema, type Config } from '../../config/expanded.ts';
import { flattenTexts, type Texts } from '../../locale/texts.ts';
import { anyObject, checkConfigJson, checkJson } from '../../validation/check.ts';
import { FatalError, messageOf } from './fatal-error.ts';
import { CONFIG_FILE, localeFile } from './files.ts';

/** `root` is the path to the game's folder, for a page that is not in it. */
export async function loadConfig(root = ''): Promise<Config> {
  const text = await download(root + CONFIG_FILE, '{}');
  let config = checkConfigJson(ExpandedConfigSchema, text);
  // `serve` and `site` write each currency out, so only a file written by hand may need the list of currencies.
  if ('faults' in config) {
    const { ConfigSchema } = await import('../../config/page.ts').catch((error: unknown) => {
      throw new FatalError('load', [messageOf(error)]);
    });
    config = checkConfigJson(ConfigSchema, text);
  }
  if ('value' in config) return config.value;
  throw new FatalError(
    'config',
    config.faults.map((fault) => `${CONFIG_FILE}: ${fault}`),
  );
}

export function loadTranslation(language: string, root = ''): Promise<Texts> {
  return loadTexts(root + localeFile(language));
}

export async function loadTexts(file: string): Promise<Texts> {
  return textsOf(file, await download(file));
}

/** For a file that may not exist. Some hosts answer for one with 403, and some with a page of HTML. */
export async function lookForTranslation(language: string, root = ''): Promise<Texts | undefined> {
  const file = localeFile(language);
  const text = await download(root + file).catch(() => undefined);
  return text === undefined || /^\s*</.test(text) ? undefined : textsOf(file, text);
}

function textsOf(file: string, json: string): Texts {
  const tree = checkJson(anyObject, json);
  if ('value' in tree) return flattenTexts(tree.value);
  throw new FatalError(
    'config',
    tree.faults.map((fault) => `${file}: ${fault}`),
  );
}

async function download(file: string, ifMissing?: string): Promise<string> {
  try {
    const response = await fetch(file);
    if (response.status === 404 && ifMissing !== undefined) return ifMissing;
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await readAsText(await response.arrayBuffer());
  } catch (error) {
    throw new FatalError('load', [`${file}: ${messageOf(error)}`]);
  }
}

/** As UTF-8, unless a byte-order mark says otherwise. `Response.text` ignores the mark of UTF-16. */
function readAsText(bytes: ArrayBuffer): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(reader.error?.message));
    reader.readAsText(new Blob([bytes]));
  });
}
