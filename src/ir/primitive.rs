//! The one table of what the host can compute.
//!
//! Each primitive is a JavaScript expression over its operands `$0` to `$3`, a scratch variable `r` and the
//! host's helpers `h`. The printer
//! pastes it into a loop. The VM calls it through a `switch` that the build generates from this same table, so the
//! two back ends cannot disagree.

use alloc::string::String;

macro_rules! primitives {
    ($($(#[$doc:meta])* $name:ident = $template:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Primitive {
            $($(#[$doc])* $name,)*
        }

        impl Primitive {
            /// Indexed by the primitive's number.
            pub const TEMPLATES: &[&str] = &[$($template,)*];
        }
    };
}

macro_rules! holds {
    ($result:literal, $method:literal) => {
        concat!($result, "&&(typeof ", $result, "!=='object'||h.holds(", $result, ",", $method, "))")
    };
}

/// Testing a literal's type for every item would keep an engine from unboxing it.
macro_rules! inline {
    () => {
        "typeof $0===$3||$3===''&&typeof $0==='number'&&typeof $1==='number'"
    };
}

macro_rules! ordering {
    ($symbol:literal) => {
        concat!(inline!(), "?$0", $symbol, "$1:(r=h.order($0,$1,$2))===null?r:r", $symbol, "0")
    };
}

macro_rules! arithmetic {
    ($symbol:literal) => {
        concat!(inline!(), "?$0", $symbol, "$1:h.calculate($0,'", $symbol, "',$1,$2)")
    };
}

macro_rules! searching {
    ($method:literal) => {
        concat!("typeof $0==='string'&&typeof $1==='string'?$0.", $method, "($1):h.notBothText($0,$1,$2)")
    };
}

primitives! {
    Value = "$0",

    Parent = "$0._parent",
    FirstArgument = "$0._first",
    SecondArgument = "$0._second",

    // The comma keeps the cell's owner from becoming the callback's `this`.
    Call0 = "(0,$0)()",
    Call1 = "(0,$0)($1)",
    Call2 = "(0,$0)($1,$2)",
    Call3 = "(0,$0)($1,$2,$3)",
    /// `Increment` and `Call2` in one, which spares the VM a crossing.
    CallCounting = "(0,$0)($1,++$2)",

    Same = "$0===$1",
    SameValueZero = "$0===$1||$0!==$0&&$1!==$1",
    Less = "$0<$1",
    LessOrSame = "$0<=$1",
    NotANumber = "NaN",
    Add = "$0+$1",
    Multiply = "$0*$1",
    Increment = "++$0",
    /// Moves the position `$0` on, and tells whether it is below the count `$1`.
    Advance = "++$0<$1",
    /// Moves the position `$0` on. If it is inside the array `$1`, reads that element into `$2`.
    NextElement = "++$0<$1.length&&($2=$1[$0],true)",
    Min = "Math.min($0,$1)",
    Max = "Math.max($0,$1)",
    ToText = "`${$0}`",

    IsNullish = "$0===undefined||$0===null",
    IsBlank = "$0===undefined||$0===null||$0===''",
    IsNumber = "typeof $0==='number'",
    IsText = "typeof $0==='string'",
    IsObject = "typeof $0==='object'",
    IsFunction = "typeof $0==='function'",
    IsThenable = "typeof $0?.then==='function'",
    /// An array whose iteration nobody has overridden, so that indexing gives the same items.
    IsPlainArray = "Array.isArray($0)&&$0[Symbol.iterator]===h.arrayValues",
    /// Whether `$0`, the result of the predicate of the method `$1`, holds.
    Holds = holds!("$0", "$1"),
    /// `Call2` and `Holds` in one, which spares the VM a crossing.
    Passes = concat!("(r=(0,$0)($1,$2),", holds!("r", "$3"), ")"),
    /// `$0` unchanged, in a way that lets an engine keep a numeric accumulator unboxed: it drops the unused branch.
    Seed = "typeof $0==='number'?+$0:h.identity($0)",

    // The operations of expressions. Two numbers take an inline path, or if `$1` is a literal of the type `$3`, a
    // value of that type. The host sees to nulls, other types and errors, in which `$2` names the operands.
    /// Unlike `?.`, this lets an engine know the type of the field. All that `false` inherits is read by `OwnField`.
    Field = "($0??false)[$1]",
    OwnField = "h.ownField($0,$1)",
    OrNull = "$0??null",
    Truth = "$0===undefined||$0===null?null:!!$0",
    Not = "$0===undefined||$0===null?null:!$0",
    Equal = concat!(inline!(), "?$0===$1:h.equal($0,$1,$2)"),
    Above = ordering!(">"),
    AtLeast = ordering!(">="),
    Below = ordering!("<"),
    AtMost = ordering!("<="),
    IsMember = "$1.has($0,$2)",
    StartsWith = searching!("startsWith"),
    EndsWith = searching!("endsWith"),
    Contains = searching!("includes"),
    Plus = arithmetic!("+"),
    Minus = arithmetic!("-"),
    Times = arithmetic!("*"),
    Over = arithmetic!("/"),
    Remainder = arithmetic!("%"),

    NewRecord = "({})",
    /// Gives the record `$0` the own field `$1`, whatever its name.
    Define = "h.define($0,$1,$2)",
    /// A copy of the record `$0`, with the own field `$1`.
    Extended = "({...$0,[$1]:$2})",
    Assign = "$0[$1]=$2",

    /// What remembers the kind of a sort key's values. `$0` names the key.
    NewOrder = "new h.Order($0)",
    /// The value `$1` in the form that `Arrange` sorts, if it is of the kind that `$0` has seen.
    Admit = "typeof $1==='number'&&$0.isNumeric?$1:$0.admit($1)",
    /// Sorts a column of items by the columns of keys after it in `$0`, in the directions `$1`. Given `$2`, keeps that
    /// many rows and tells the first key of the last.
    Arrange = "h.arrange($0,$1,$2)",
    /// Shortens an array, and tells its last element.
    CutBack = "($0.length=$1,$0[$1-1])",

    NewArray = "[]",
    /// An array with room for `$0` elements, or for the first of them if they are many.
    NewArrayFor = "new Array($0<1024?$0:1024)",
    Single = "[$0]",
    Pair = "[$0,$1]",
    Length = "$0.length",
    Index = "$0[$1]",
    /// Tells the new length.
    Push = "$0.push($1)",
    /// Not by the array's own method, which on a `Buffer` looks for text and wraps numbers.
    Includes = "(Array.isArray($0)?Array:Int8Array).prototype.includes.call($0,$1)",
    Slice = "$0.slice($1)",
    Sort = "$0.sort($1)",
    SortAwaiting = "h.sortAwaiting($0,$1)",

    NewSet = "new Set",
    /// A set whose `Insert` tells whether the key was new, and which compares dates by time.
    NewKeySet = "new h.KeySet",
    NewMap = "new Map",
    Insert = "$0.add($1)",
    Get = "$0.get($1)",
    Put = "$0.set($1,$2)",
    /// `$0`, as a number if it is a bigint that equals one.
    Narrowed = "typeof $0==='bigint'&&Number($0)==$0?Number($0):$0",
    /// Also tells whether the key was new.
    PutNew = "$0.size<$0.set($1,$2).size",
    /// `$1`, or the first date of the same time that the table `$0` has seen. With `$2`, the table stays as it is.
    Canonical = "h.canonical($0??=new Map,$1,$2)",

    /// The array under a stream that is an array, or one `map` over an array. `$1` says whether the run can wait.
    ItemsOf = "h.itemsOf($0,$1)",
    MapperOf = "h.mapperOf($0)",
    /// An iterator over `$0`, for the method `$1`.
    Open = "h.open($0,$1)",
    OpenAsync = "h.openAsync($0,$1)",
    /// An iterator over the sources in the list `$0`, nested concatenations flattened.
    OpenParts = "h.openParts($0)",
    IsNested = "h.isNested($0,$1)",
    Next = "$0.next()",
    IsDone = "$0.done",
    ValueOf = "$0.value",
    IsBatched = "$0.batched===true",
    Close = "h.close($0)",
    /// An object with a `signal` that fires when it is closed.
    NewCanceller = "new h.Canceller",
    SignalOf = "$0.signal",
    ThrowIfAborted = "$0.aborted&&$0.throwIfAborted()",
    /// Now and then, by the index `$0`, a promise that lets the event loop run.
    Breathe = "($0&63)===63?h.breathe():undefined",
    /// One run's view of the tee or target `$0`. `$1` says whether the run can wait.
    NewSink = "new h.Sink($0,$1)",
    Start = "$0.start()",
    Write = "$0.writer.write($1)",
    /// Throws for `$0`, the promise that a target gave to a synchronous run.
    RefuseToWait = "h.refusePromise($0)",

    /// The total `$0` plus `$1`, which is not a number. `$2` names the key.
    AddOther = "h.addOther($0,$1,$2)",
    Total = "h.total($0,$1,$2)",
    Mean = "h.mean($0,$1)",
    /// The lesser (`$2` is -1) or greater (1) of two values that are not both numbers. `$3` names the key.
    Extreme = "h.extreme($0,$1,$2,$3)",
    Found = "h.found($0)",
    NotFound = "h.notFound()",
    /// Throws an error of the code `$0` with the message `$1`, about the value `$2`.
    Fail = "h.fail($0,$1,$2)",
}

/// Appends a template to `out`, with `operand` writing each `$n`.
pub fn expand(template: &str, out: &mut String, mut operand: impl FnMut(&mut String, usize)) {
    let mut bytes = template.bytes().peekable();
    while let Some(byte) = bytes.next() {
        match bytes.next_if(|next| byte == b'$' && next.is_ascii_digit()) {
            Some(digit) => operand(out, usize::from(digit - b'0')),
            None => out.push(char::from(byte)),
        }
    }
}
