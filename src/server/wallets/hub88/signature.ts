import {
  createHmac,
  createPrivateKey,
  createPublicKey,
  hkdfSync,
  sign,
  timingSafeEqual,
  verify,
  type KeyObject,
} from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { OperatorError } from '../../operator-error.ts';

export const SIGNATURE_HEADER = 'x-hub88-signature';

const signInPool = promisify(sign);

const MIN_KEY_BITS = 2048;
const LINK_LIFETIME_MS = 3_600_000;

export interface Hub88Keys {
  /** Private: it signs our calls to the wallet. */
  readonly ours: KeyObject;
  /** Public: it checks their calls to us. */
  readonly theirs: KeyObject;
}

/** Signing takes about as long as the rest of a command, so it runs off the main thread. */
export async function signBody(body: Buffer, privateKey: KeyObject): Promise<string> {
  return (await signInPool('sha256', body, privateKey)).toString('base64');
}

export function hasValidSignature(body: Buffer, signature: unknown, publicKey: KeyObject): boolean {
  return typeof signature === 'string' && verify('sha256', body, publicKey, Buffer.from(signature, 'base64'));
}

export async function readKeys(ourFile: string, theirFile: string): Promise<Hub88Keys> {
  return {
    ours: await readKey(ourFile, 'private', createPrivateKey),
    theirs: await readKey(theirFile, 'public', (pem) => {
      // Node would take a private key here, and a swap of the two files would show only at the first launch.
      if (pem.includes('PRIVATE KEY'))
        throw new Error("it holds a private key. Give the wallet's public one");
      return createPublicKey(pem);
    }),
  };
}

async function readKey(file: string, kind: string, parse: (pem: Buffer) => KeyObject): Promise<KeyObject> {
  const key = await readFile(file)
    .then(parse)
    .catch((error: unknown) => {
      throw new OperatorError(`Cannot read ${file} as a ${kind} key in PEM, with no passphrase`, error);
    });
  if (key.asymmetricKeyType === 'rsa' && (key.asymmetricKeyDetails?.modulusLength ?? 0) >= MIN_KEY_BITS)
    return key;
  throw new OperatorError(`${file} must hold an RSA key of ${MIN_KEY_BITS} bits or more.`);
}

/** Signs the `pass` in a link to a round's page. Every server has the key, so any can check it and none stores it. */
export class RoundLinkSigner {
  readonly #key: Buffer;
  readonly #now: () => Date;

  constructor(privateKey: KeyObject, now: () => Date) {
    const secret = privateKey.export({ type: 'pkcs8', format: 'der' });
    this.#key = Buffer.from(hkdfSync('sha256', secret, '', 'round passes', 32));
    this.#now = now;
  }

  sign(roundId: string): string {
    return this.#signed(roundId, String(this.#now().getTime() + LINK_LIFETIME_MS));
  }

  /** The round's id, unless the pass is forged or out of date. */
  verify(pass: unknown): string | undefined {
    if (typeof pass !== 'string') return undefined;
    const [roundId = '', until = ''] = pass.split('.');
    const [given, right] = [Buffer.from(pass), Buffer.from(this.#signed(roundId, until))];
    const genuine = given.length === right.length && timingSafeEqual(given, right);
    return genuine && Number(until) > this.#now().getTime() ? roundId : undefined;
  }

  #signed(roundId: string, until: string): string {
    const text = `${roundId}.${until}`;
    return `${text}.${createHmac('sha256', this.#key).update(text).digest('base64url')}`;
  }
}
