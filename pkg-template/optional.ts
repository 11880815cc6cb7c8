import { callback, refuse } from './arguments.js';
import { MillraceError } from './errors.js';

/**
 * A value that may be absent. `find` gives one, so that a match on `undefined` differs from no match.
 *
 * @example
 * Stream.of(1, 2, 3).find(n => n > 5).map(n => n * 10).orElse(0); // 0
 */
export class Optional<T> {
  private readonly present: boolean;
  /** The value, or the reason for having none. */
  private readonly content: unknown;

  private constructor(present: boolean, content: unknown) {
    this.present = present;
    this.content = content;
  }

  /**
   * An optional that is empty if the value is null or undefined.
   *
   * @example
   * Optional.of(null).isEmpty(); // true
   */
  static of<T>(value: T): Optional<NonNullable<T>> {
    return value === null || value === undefined
      ? Optional.empty(`the value was ${value}`)
      : new Optional(true, value);
  }

  /**
   * An optional without a value. `get()` reports the reason.
   *
   * @example
   * Optional.empty('no such user').orElse('guest'); // 'guest'
   */
  static empty<T = never>(reason?: string): Optional<T> {
    return new Optional(false, reason);
  }

  /** @internal Present whatever the value is. */
  static found<T>(value: T): Optional<T> {
    return new Optional(true, value);
  }

  /**
   * Transforms the value. A result of null or undefined is empty.
   *
   * @example
   * Optional.of('abc').map(text => text.length).get(); // 3
   */
  map<U>(transform: (value: T) => U): Optional<NonNullable<U>> {
    callback('map', transform);
    return this.flatMap((value) => Optional.of(transform(value)));
  }

  /**
   * Keeps the value only if it passes.
   *
   * @example
   * Optional.of(3).filter(n => n > 5).isEmpty(); // true
   */
  filter<U extends T>(predicate: (value: T) => value is U): Optional<U>;
  filter(predicate: (value: T) => unknown): Optional<T>;
  filter(predicate: (value: T) => unknown): Optional<T> {
    callback('filter', predicate);
    return this.flatMap((value) =>
      predicate(value) ? this : Optional.empty('the value did not pass filter()'),
    );
  }

  /**
   * Goes on with the optional that the callback makes of the value.
   *
   * @example
   * Optional.of([1, 2]).flatMap(list => Stream.from(list).find(n => n > 1)).get(); // 2
   */
  flatMap<U>(next: (value: T) => Optional<U>): Optional<U> {
    callback('flatMap', next);
    if (!this.present) return new Optional(false, this.content);
    const result = next(this.content as T);
    return result instanceof Optional
      ? result
      : refuse(TypeError, 'flatMap', 'an Optional from its callback', result);
  }

  /**
   * The value. Without one, throws a `MillraceError` that gives the reason.
   *
   * @example
   * Optional.of(1).get(); // 1
   */
  get(): T {
    if (this.present) return this.content as T;
    const reason = this.content === undefined ? '' : `: ${this.content}`;
    throw new MillraceError(
      'EMPTY_OPTIONAL',
      `The Optional is empty${reason}. Use orElse(), or ask isPresent() first.`,
    );
  }

  /**
   * The value, or else the fallback.
   *
   * @example
   * Optional.of(undefined).orElse(7); // 7
   */
  orElse<U>(fallback: U): T | U {
    return this.present ? (this.content as T) : fallback;
  }

  /**
   * Calls the action with the value, if there is one.
   *
   * @example
   * Optional.of('hello').ifPresent(console.log);
   */
  ifPresent(action: (value: T) => unknown): void {
    callback('ifPresent', action);
    if (this.present) action(this.content as T);
  }

  /**
   * Whether there is a value.
   *
   * @example
   * Stream.of(undefined).find().isPresent(); // true
   */
  isPresent(): boolean {
    return this.present;
  }

  /**
   * Whether there is no value.
   *
   * @example
   * Stream.empty().find().isEmpty(); // true
   */
  isEmpty(): boolean {
    return !this.present;
  }
}
