//! Properties of the programs that plans lower to, whatever runs them.

use millrace::ir::{Instruction, Primitive, Program};
use millrace::lower::lower;
use millrace::plan::{Expr, MAX_STEPS, Op, Plan, Step};

fn plan(names: &[&str], asynchronous: bool) -> Plan {
    let step = |(position, name): (usize, &&str)| Step {
        name: name.to_string(),
        position,
        keys: vec![Expr::new(Op::Callback, Vec::new())],
        ..Step::default()
    };
    Plan { steps: names.iter().enumerate().map(step).collect(), asynchronous, ..Plan::default() }
}

fn program(names: &[&str]) -> Program {
    lower(&plan(names, false)).unwrap()
}

fn count(program: &Program, matches: impl Fn(&Instruction) -> bool) -> usize {
    program.body.iter().filter(|instruction| matches(instruction)).count()
}

fn uses(program: &Program, primitive: Primitive) -> usize {
    count(program, |instruction| match instruction {
        Instruction::Set(_, operation) | Instruction::Run(operation) => operation.primitive == primitive,
        _ => false,
    })
}

#[test]
fn filters_and_maps_under_a_terminal_are_one_loop() {
    let program = program(&["array", "filter", "map", "filter", "drop", "sum"]);
    assert_eq!(count(&program, |instruction| matches!(instruction, Instruction::Loop(_))), 1);
}

#[test]
fn steps_that_keep_the_item_count_share_an_index() {
    let counters = |names| {
        [Primitive::Increment, Primitive::CallCounting].map(|counting| uses(&program(names), counting))
    };
    assert_eq!(counters(&["array", "map", "tap", "map", "toArray"]), [0, 0]);
    assert_eq!(counters(&["array", "filter", "map", "map", "toArray"]), [0, 1]);
}

#[test]
fn each_step_stands_once_however_many_chunks_surround_it() {
    let program = program(&["array", "chunk", "chunk", "map", "chunk", "chunk", "toArray"]);
    assert_eq!(uses(&program, Primitive::CallCounting), 1);
}

#[test]
fn only_asynchronous_plans_await() {
    for asynchronous in [false, true] {
        let program = lower(&plan(&["iterable", "map", "take", "iterator"], asynchronous)).unwrap();
        let awaits = count(&program, |instruction| matches!(instruction, Instruction::Await(_)));
        assert_eq!(awaits > 0, asynchronous);
    }
}

#[test]
fn a_full_segment_compiles_and_a_longer_plan_is_refused() {
    let chain =
        |length| [vec!["iterable"], ["flatMap", "take"].repeat(length / 2 - 1), vec!["count"]].concat();
    let program = program(&chain(MAX_STEPS));
    let printed = millrace::fuse::print(&program, true);
    assert_eq!(printed.matches('{').count(), printed.matches('}').count());
    assert!(lower(&plan(&chain(MAX_STEPS + 2), false)).is_err());
}
