export interface Finding {
  readonly kind:
    | 'missing'
    | 'empty'
    | 'unknown'
    | 'repeated'
    | 'placeholders'
    | 'plural-form'
    | 'old-plural'
    | 'cedilla'
    | 'too-long'
    | 'spacing'
    | 'unreadable'
    | 'for-review'
    | 'english-changed';
  readonly key: string;
  readonly place?: string | undefined;
  /** What is wrong, and the fix. */
  readonly message: string;
}

export type Fault = Pick<Finding, 'kind' | 'message'>;
