import { expectTypeOf } from 'expect-type';
import { Optional } from 'millrace';

declare const nickname: string | null | undefined;
declare const mixed: Optional<string | number>;

expectTypeOf(Optional.of(nickname).get()).toEqualTypeOf<string>();
expectTypeOf(mixed.map(() => nickname).get()).toEqualTypeOf<string>();
expectTypeOf(mixed.filter((value) => typeof value === 'number').get()).toEqualTypeOf<number>();
expectTypeOf(mixed.flatMap((value) => Optional.of(new Date(value))).get()).toEqualTypeOf<Date>();
expectTypeOf(mixed.orElse(null)).toEqualTypeOf<string | number | null>();

// @ts-expect-error flatMap needs an Optional from its callback.
mixed.flatMap(String);
