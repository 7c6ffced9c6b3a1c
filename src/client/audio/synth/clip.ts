export type Samples = Float32Array<ArrayBuffer>;

export interface Clip {
  readonly sampleRate: number;
  readonly channels: readonly Samples[];
}
