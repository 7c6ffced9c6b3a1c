/** Minor units as a decimal. It moves the point in the digits themselves: dividing would round a large amount. */
export function exactDecimal(amount: number, decimals: number): `${number}` {
  const digits = String(Math.abs(amount)).padStart(decimals + 1, '0');
  const unsigned = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return `${amount < 0 ? '-' : ''}${unsigned}` as `${number}`;
}
