export const LIMITS = {
  /** UTF-8 bytes of JSON text. */
  bytes: 8 * 1024 * 1024,
  /** Objects and lists inside one another. */
  depth: 64,
  /** Objects and lists in one JSON text. */
  containers: 200_000,
  /** Keys in one object of a JSON text. */
  keys: 50_000,
  /** Numbers in one JSON text that a double would change or respell, such as `1.50`. */
  numbers: 200_000,
  /** Characters in one number. */
  digits: 1000,
  /** Values on a card, nested ones included. */
  rows: 5000,
  /** Rows, groups and folded optional fields together. */
  nodes: 50_000,
  /** Subschemas that one value is checked against, with every `$ref` expanded. */
  expansion: 10_000,
} as const;

/** Input past a stated limit. Its message never quotes the input. */
export class TooLargeError extends RangeError {}

export const tooBig = (): Error => new TooLargeError(`It is over ${LIMITS.bytes / 2 ** 20} MB.`);
export const tooDeep = (): Error =>
  new TooLargeError(`It is nested over ${LIMITS.depth} levels deep.`);

export class TooManyRowsError extends TooLargeError {
  /** Some value chose its own variant or fallback, so with more items it might be a single row. */
  readonly dependsOnValues: boolean;

  constructor(dependsOnValues = false) {
    super(`It has over ${LIMITS.rows} rows.`);
    this.dependsOnValues = dependsOnValues;
  }
}
