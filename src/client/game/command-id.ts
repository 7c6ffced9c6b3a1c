/** A version 4 UUID. `crypto.randomUUID` is missing on plain http, as when a phone tries a laptop's server. */
export function commandId(): string {
  const digits = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-vxxx-xxxxxxxxxxxx'.replace(/[xv]/g, (mark, place: number) => {
    const digit = (digits[place] ?? 0) % 16;
    return (mark === 'x' ? digit : 8 + (digit % 4)).toString(16);
  });
}
