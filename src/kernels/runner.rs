//! Runs a [`Pipeline`] over a typed array, which the host copies in a batch at a time.

use super::pipeline::{Stage, Terminal};
use super::{BLOCK, Element, Evaluator, Leaves, Mask, Numbers, Operand, Pipeline, Values};
use super::{compact, max, min, payoff, sum};
use crate::plan::{Expr, Op};

/// Once a filter keeps under one row in this many, moving those rows costs less than computing the others.
const SPARSE: usize = 8;

/// No user code runs between a run's start and its result, so one runner serves every pipeline.
pub struct Runner {
    /// The batch, packed as its elements are. Neither this nor `outbox` ever moves.
    pub inbox: Box<[f64]>,
    /// The items of the last batch that reached `toArray`.
    pub outbox: Box<[f64]>,
    /// The values of [`Pipeline::literals`].
    pub literals: Vec<f64>,
    evaluator: Evaluator,
    widened: Box<[f64]>,
    statistic: f64,
    count: u64,
}

impl Default for Runner {
    fn default() -> Self {
        Runner {
            inbox: vec![0.0; Self::BATCH].into(),
            outbox: vec![0.0; Self::BATCH].into(),
            literals: Vec::new(),
            evaluator: Evaluator::default(),
            widened: vec![0.0; BLOCK].into(),
            statistic: 0.0,
            count: 0,
        }
    }
}

impl Runner {
    /// The most items in a batch. Several blocks share the cost of a copy and a call from JavaScript.
    pub const BATCH: usize = 2 * BLOCK;

    pub fn start(&mut self, pipeline: &Pipeline) {
        self.count = 0;
        self.statistic = match pipeline.terminal {
            Terminal::Min => f64::INFINITY,
            Terminal::Max => f64::NEG_INFINITY,
            _ => 0.0,
        };
    }

    /// Runs the first `length` elements of the inbox, and tells how many items reached the terminal.
    pub fn feed(&mut self, pipeline: &Pipeline, element: Element, length: usize) -> usize {
        let mut kept = 0;
        for start in (0..length).step_by(BLOCK) {
            let given = element.read(&self.inbox, start, &mut self.widened[..BLOCK.min(length - start)]);
            let mut block = Block::new(given, &self.literals);
            for stage in &pipeline.stages {
                block.apply(stage, &mut self.evaluator);
            }
            let (items, selected) = (block.items(), &block.selected);
            match pipeline.terminal {
                Terminal::Count => {}
                Terminal::Sum | Terminal::Average => self.statistic = sum(self.statistic, items, selected),
                Terminal::Min => self.statistic = min(self.statistic, items, selected),
                Terminal::Max => self.statistic = max(self.statistic, items, selected),
                Terminal::ToArray => _ = compact(items, selected, &mut self.outbox[kept..]),
            }
            kept += selected.count();
            block.replace_items(None, &mut self.evaluator);
        }
        self.count += kept as u64;
        kept
    }

    pub fn result(&self, pipeline: &Pipeline) -> Option<f64> {
        match pipeline.terminal {
            Terminal::Count => Some(self.count as f64),
            Terminal::Sum => Some(self.statistic),
            Terminal::Average => (self.count > 0).then(|| self.statistic / self.count as f64),
            Terminal::Min | Terminal::Max => (self.count > 0).then_some(self.statistic),
            Terminal::ToArray => None,
        }
    }

    /// Whether the kernels would beat a fused loop on items like the first `length` in the inbox, at most a block.
    pub fn pays(&mut self, pipeline: &Pipeline, element: Element, length: usize) -> bool {
        let mut block = Block::new(element.read(&self.inbox, 0, &mut self.widened[..length]), &self.literals);
        let mut mispredictions = 0;
        for stage in &pipeline.stages {
            block.apply(stage, &mut self.evaluator);
            if matches!(stage, Stage::Where(_)) {
                mispredictions = mispredictions.max(payoff::mispredictions(&block.selected, block.rows));
            }
        }
        block.replace_items(None, &mut self.evaluator);
        payoff::pays(pipeline, &self.literals, mispredictions as f64 / length as f64)
    }
}

struct Block<'a> {
    given: &'a [f64],
    /// Takes the place of `given` once a stage has changed the items.
    computed: Option<Vec<f64>>,
    rows: usize,
    selected: Mask,
    literals: &'a [f64],
}

impl<'a> Block<'a> {
    fn new(given: &'a [f64], literals: &'a [f64]) -> Self {
        Block { given, computed: None, rows: given.len(), selected: Mask::all(given.len()), literals }
    }

    fn items(&self) -> &[f64] {
        &self.computed.as_deref().unwrap_or(self.given)[..self.rows]
    }

    fn apply(&mut self, stage: &Stage, evaluator: &mut Evaluator) {
        self.compact_if_sparse(evaluator);
        match stage {
            Stage::Where(condition) => self.selected = self.selected & evaluator.truth(condition, self).holds,
            Stage::Map(key) => {
                let values = evaluator.numbers(key, self).values;
                let items = evaluator.materialize(values, self.rows);
                self.replace_items(Some(items), evaluator);
            }
        }
    }

    fn compact_if_sparse(&mut self, evaluator: &mut Evaluator) {
        if self.selected.count() * SPARSE < self.rows {
            let mut kept = evaluator.buffer();
            self.rows = compact(self.items(), &self.selected, &mut kept);
            self.selected = Mask::all(self.rows);
            self.replace_items(Some(kept), evaluator);
        }
    }

    fn replace_items(&mut self, items: Option<Vec<f64>>, evaluator: &mut Evaluator) {
        if let Some(old) = core::mem::replace(&mut self.computed, items) {
            evaluator.recycle(Values::Computed(old));
        }
    }
}

impl Leaves for Block<'_> {
    fn rows(&self) -> usize {
        self.rows
    }

    fn numbers(&self, leaf: &Expr) -> Numbers<'_> {
        let operand = match leaf.op {
            Op::Number => Operand::Scalar(self.literals[leaf.argument.slot]),
            _ => Operand::Column(self.items()),
        };
        // A dropped row is as good as a null one.
        Numbers { values: Values::Given(operand), present: self.selected }
    }
}
