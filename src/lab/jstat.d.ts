declare module 'jstat' {
  const jStat: { readonly chisquare: { cdf(statistic: number, degreesOfFreedom: number): number } };
  export default jStat;
}
