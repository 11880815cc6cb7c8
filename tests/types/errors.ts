import { expectTypeOf } from 'expect-type';
import type { MillraceError, StreamConsumedError } from 'millrace';

expectTypeOf<StreamConsumedError>().toExtend<MillraceError>();
expectTypeOf<MillraceError>().toExtend<Error>();
expectTypeOf<MillraceError['code']>().toExtend<string>();
