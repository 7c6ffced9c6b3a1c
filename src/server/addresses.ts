export interface Addresses {
  readonly host?: string;
  readonly port?: number;
  readonly metricsHost?: string;
  /** Without it, no metrics are served. */
  readonly metricsPort?: number;
}
