import type { ResourceKey } from 'i18next';
import { checkJson } from '../../protocol/check.ts';
import { ConfigSchema, type Config } from '../../protocol/config.ts';
import { encodingOf } from '../../protocol/encoding.ts';
import { Fault } from './fault.ts';
import { CONFIG_FILE, localeFile } from './files.ts';

export async function loadConfig(): Promise<Config> {
  const config = checkJson(ConfigSchema, await download(CONFIG_FILE, '{}'));
  if ('value' in config) return config.value;
  throw new Fault(
    'config',
    config.faults.map((fault) => `${CONFIG_FILE}: ${fault}`),
  );
}

export async function loadTranslation(language: string): Promise<ResourceKey> {
  const file = localeFile(language);
  const text = await download(file);
  try {
    return JSON.parse(text) as ResourceKey;
  } catch (error) {
    throw new Fault('config', [`${file}: ${String(error)}`]);
  }
}

async function download(file: string, ifMissing?: string): Promise<string> {
  try {
    const response = await fetch(file);
    if (response.status === 404 && ifMissing !== undefined) return ifMissing;
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  } catch (error) {
    throw new Fault('load', [`${file}: ${error instanceof Error ? error.message : String(error)}`]);
  }
}
