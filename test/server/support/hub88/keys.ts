import { generateKeyPairSync, sign, verify } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const newKeys = (modulusLength = 2048) => generateKeyPairSync('rsa', { modulusLength });

// Apart from the product's own signing, so that a fault in that cannot hide itself.
export const signature = (body, key) => sign('RSA-SHA256', Buffer.from(body), key).toString('base64');
export const signedBy = (key, body, header = '') =>
  verify('RSA-SHA256', body, key, Buffer.from(header, 'base64'));

export function pemFile(folder, name, key) {
  const file = join(folder, name);
  writeFileSync(file, key.export({ type: key.type === 'private' ? 'pkcs8' : 'spki', format: 'pem' }));
  return file;
}
