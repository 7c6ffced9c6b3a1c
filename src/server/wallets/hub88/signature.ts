import { createPrivateKey, createPublicKey, sign, verify, type KeyObject } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { OperatorError } from '../../operator-error.ts';

export const SIGNATURE_HEADER = 'x-hub88-signature';

const FEWEST_BITS = 2048;

export interface Keys {
  /** Private: it signs our calls to the wallet. */
  readonly ours: KeyObject;
  /** Public: it checks their calls to us. */
  readonly theirs: KeyObject;
}

/** Signing takes about as long as the rest of a command, so it runs off the main thread. */
export async function signatureOf(body: Buffer, privateKey: KeyObject): Promise<string> {
  return (await promisify(sign)('sha256', body, privateKey)).toString('base64');
}

export function isSigned(body: Buffer, signature: unknown, publicKey: KeyObject): boolean {
  return typeof signature === 'string' && verify('sha256', body, publicKey, Buffer.from(signature, 'base64'));
}

export async function readKeys(ourFile: string, theirFile: string): Promise<Keys> {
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
  if (key.asymmetricKeyType === 'rsa' && (key.asymmetricKeyDetails?.modulusLength ?? 0) >= FEWEST_BITS)
    return key;
  throw new OperatorError(`${file} must hold an RSA key of ${FEWEST_BITS} bits or more.`);
}
