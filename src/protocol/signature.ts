// Standard Webhooks, which sign an operator's launches and the calls to its wallet. For servers only.
import { Webhook, WebhookVerificationError } from 'standardwebhooks';
import type { Checked } from '../validation/check.ts';

/** Base64 of 16 bytes or more. */
const SECRET = /^whsec_(?=.{22})(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;
const HOW_TO_MAKE = 'Make one with: echo "whsec_$(openssl rand -base64 32)"';

/** An operator's secret, or several while one is being replaced. */
export type Secrets = readonly Webhook[];

/** Reads secrets that are separated by spaces. A fault reads on from the variable's name, and quotes no secret. */
export function parseSecrets(text = ''): Checked<Secrets> {
  const secrets = text.split(/\s+/).filter(Boolean);
  if (secrets.length === 0) return { faults: [`is not set, and must hold a secret. ${HOW_TO_MAKE}`] };
  if (secrets.every((secret) => SECRET.test(secret)))
    return { value: secrets.map((secret) => new Webhook(secret)) };
  return {
    faults: [
      `must hold "whsec_" and then 16 bytes or more in base64, or several such secrets with spaces between them. ${HOW_TO_MAKE}`,
    ],
  };
}

/** Signs with every secret, so that the other side may know any one of them. */
export function signedHeaders(secrets: Secrets, body: string, at = new Date()): Record<string, string> {
  const id = crypto.randomUUID();
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(at.getTime() / 1000)),
    'webhook-signature': secrets.map((secret) => secret.sign(id, at, body)).join(' '),
  };
}

/** Whether one of the secrets signed these bytes, within five minutes of now. */
export function isSigned(secrets: Secrets, body: Uint8Array, headers: object): boolean {
  return secrets.some((secret) => {
    try {
      secret.verify(body, headers as Record<string, string>, { jsonParse: false });
      return true;
    } catch (error) {
      if (error instanceof WebhookVerificationError) return false;
      throw error;
    }
  });
}
