//! Stringing fixed text, regexes and captures together into instructions.

use std::ops::Range;

use super::{ByteSet, Look, Node, Regex};

/// A choice of more texts than this is not worth looking for ahead of the match.
const MAX_NEEDLES: usize = 32;

#[derive(Clone, Debug)]
pub(super) enum Instruction {
    /// A range of [`Program::bytes`].
    Text(Range<usize>),
    /// Between `min` and `max` bytes of the set, as many as possible first.
    Run {
        set: ByteSet,
        min: usize,
        max: usize,
    },
    Look(Look),
    /// Stores the position in a slot. Group `n` has slots `2n` and `2n + 1`.
    Save(usize),
    /// The text that this group matched.
    SameAs(usize),
    /// Goes on, and failing that, goes to this instruction.
    Fork(usize),
    Jump(usize),
    /// Notes where this round of loop number `n` starts.
    BeginRound(usize),
    /// Goes back to `head`, unless the round of this loop matched nothing.
    EndRound {
        number: usize,
        head: usize,
    },
    /// Explores up to the next `EndLongest`, and resumes here from each end, the furthest first.
    BeginLongest(usize),
    EndLongest,
    Match,
}

/// Text that a match must contain. Needles with the same `choice` are alternatives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Needle {
    pub choice: usize,
    pub instruction: usize,
}

/// Where a node stands in its pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// In the outermost sequence, where POSIX gives each piece in turn its longest match.
    Outermost,
    /// In a branch of a choice, or in a repeat, but not optional there.
    Required,
    Optional,
}

/// A whole pattern. One is reused for all searches, to keep its buffers.
#[derive(Debug, Default)]
pub(crate) struct Program {
    pub(super) instructions: Vec<Instruction>,
    pub(super) bytes: Vec<u8>,
    pub(super) needles: Vec<Needle>,
    pub(super) groups: usize,
    pub(super) loops: usize,
    pub(super) ignore_case: bool,
    pub can_match_newline: bool,
    /// Whether the first match that backtracking finds may not be the longest.
    pub(super) is_ambiguous: bool,
    /// The instructions whose outcome depends on what has been captured.
    pub(super) capture_dependent: Range<usize>,
    has_back_references: bool,
    has_stray_reference: bool,
    /// One bit for each of the first groups.
    closed_groups: u64,
    /// Text is not appended to instructions before this one, as something jumps here.
    last_target: usize,
}

impl Program {
    /// Starts a new pattern.
    pub fn begin(&mut self, ignore_case: bool, has_back_references: bool) {
        self.instructions.clear();
        self.bytes.clear();
        self.needles.clear();
        (self.groups, self.closed_groups, self.loops, self.last_target) = (0, 0, 0, 0);
        (self.ignore_case, self.has_back_references) = (ignore_case, has_back_references);
        (self.can_match_newline, self.is_ambiguous) = (false, has_back_references);
        (self.capture_dependent, self.has_stray_reference) = (0..0, false);
    }

    pub fn finish(&mut self) {
        self.instructions.push(Instruction::Match);
    }

    /// LLVM cannot compile a pattern that is empty or has a stray `\1`, and finds no match for it.
    pub fn is_void(&self) -> bool {
        self.has_stray_reference || matches!(self.instructions[..], [Instruction::Match])
    }

    pub fn add_text(&mut self, text: &[u8]) {
        self.text(text, Standing::Outermost);
    }

    pub fn add_node(&mut self, node: &Node) {
        self.node(node, Standing::Outermost);
    }

    pub fn add_regex(&mut self, regex: &Regex) {
        self.add_node(&regex.root);
        self.groups += regex.groups;
    }

    /// Adds any number of bytes from `set`.
    pub fn add_any(&mut self, set: ByteSet) {
        self.run(set, 0, None);
    }

    /// Opens a group, and returns its number.
    pub fn open_group(&mut self) -> usize {
        self.groups += 1;
        self.instructions.push(Instruction::Save(2 * self.groups));
        self.groups
    }

    pub fn close_group(&mut self, group: usize) {
        self.closed_groups |= 1 << group.min(63);
        self.instructions.push(Instruction::Save(2 * group + 1));
    }

    pub fn add_back_reference(&mut self, group: usize) {
        if self.capture_dependent.is_empty() {
            let is_save = |other: &Instruction| matches!(other, Instruction::Save(_));
            self.capture_dependent.start = self.instructions.iter().position(is_save).unwrap_or(0);
        }
        self.instructions.push(Instruction::SameAs(group));
        self.capture_dependent.end = self.instructions.len();
    }

    pub(super) fn text_of(&self, instruction: usize) -> &[u8] {
        match &self.instructions[instruction] {
            Instruction::Text(range) => &self.bytes[range.clone()],
            _ => &[],
        }
    }

    fn text(&mut self, text: &[u8], standing: Standing) {
        if text.is_empty() {
            return;
        }
        let (start, index) = (self.bytes.len(), self.instructions.len());
        self.bytes.extend_from_slice(text);
        self.can_match_newline |= text.contains(&b'\n');
        match self.instructions.last_mut() {
            Some(Instruction::Text(last)) if index > self.last_target => last.end += text.len(),
            _ => {
                self.instructions.push(Instruction::Text(start..self.bytes.len()));
                if standing != Standing::Optional {
                    self.needles.push(Needle { choice: index, instruction: index });
                }
            }
        }
    }

    fn run(&mut self, set: ByteSet, min: usize, max: Option<usize>) {
        self.can_match_newline |= set.contains(b'\n');
        self.instructions.push(Instruction::Run { set, min, max: max.unwrap_or(usize::MAX) });
    }

    fn node(&mut self, node: &Node, standing: Standing) {
        match node {
            Node::Byte(byte) => self.text(&[*byte], standing),
            Node::Set(set) => self.run(*set, 1, Some(1)),
            Node::Look(look) => self.instructions.push(Instruction::Look(*look)),
            Node::Group(number, inner) if self.has_back_references => {
                self.instructions.push(Instruction::Save(2 * (self.groups + number)));
                self.node(inner, standing);
                self.close_group(self.groups + number);
            }
            Node::Group(_, inner) => self.node(inner, standing),
            Node::BackReference(group) => {
                // The number counts the groups of the whole pattern, not those of its own regex.
                self.has_stray_reference |= self.closed_groups & 1 << group == 0;
                self.add_back_reference(*group);
            }
            Node::Sequence(nodes) => nodes.iter().for_each(|node| self.node(node, standing)),
            Node::Choice(branches) => self.longest(standing, |program, standing| {
                program.choice(branches, standing);
            }),
            Node::Repeat { node, min, max } => match **node {
                Node::Set(set) => self.run(set, *min, *max),
                Node::Byte(byte) if self.ignore_case => {
                    self.run(ByteSet::of(byte).with_both_cases(), *min, *max);
                }
                Node::Byte(byte) => self.run(ByteSet::of(byte), *min, *max),
                _ => self.repeat(node, *min, *max, standing),
            },
        }
    }

    /// Adds a piece whose first match need not be its longest.
    fn longest(&mut self, standing: Standing, add: impl FnOnce(&mut Self, Standing)) {
        self.is_ambiguous = true;
        let inner = if standing == Standing::Optional { standing } else { Standing::Required };
        // With back-references, LLVM too takes the first way that gives the longest whole.
        if standing != Standing::Outermost || self.has_back_references {
            return add(self, inner);
        }
        let begin = self.placeholder();
        add(self, inner);
        self.instructions.push(Instruction::EndLongest);
        self.instructions[begin] = Instruction::BeginLongest(self.target());
    }

    fn choice(&mut self, branches: &[Node], standing: Standing) {
        let (first_needle, choice) = (self.needles.len(), self.instructions.len());
        let mut all_have_needles = true;
        let mut jumps = Vec::with_capacity(branches.len());
        for (index, branch) in branches.iter().enumerate() {
            let fork = (index + 1 < branches.len()).then(|| self.placeholder());
            let branch_needles = self.needles.len();
            self.node(branch, standing);
            all_have_needles &= self.keep_best_needles(branch_needles, choice);
            if let Some(fork) = fork {
                jumps.push(self.placeholder());
                self.instructions[fork] = Instruction::Fork(self.target());
            }
        }
        let end = self.target();
        jumps.into_iter().for_each(|jump| self.instructions[jump] = Instruction::Jump(end));
        if !all_have_needles || self.needles.len() - first_needle > MAX_NEEDLES {
            self.needles.truncate(first_needle);
        }
    }

    /// Of the needles from `first` on, keeps the most telling choice, as a part of `choice`.
    fn keep_best_needles(&mut self, first: usize, choice: usize) -> bool {
        let needles = self.needles.split_off(first);
        let choices = needles.chunk_by(|a, b| a.choice == b.choice);
        let best = choices.max_by_key(|needles| self.shortest(needles)).unwrap_or_default();
        self.needles.extend(best.iter().map(|needle| Needle { choice, ..*needle }));
        !best.is_empty()
    }

    pub(super) fn shortest(&self, needles: &[Needle]) -> usize {
        needles.iter().map(|needle| self.text_of(needle.instruction).len()).min().unwrap_or(0)
    }

    fn repeat(&mut self, node: &Node, min: usize, max: Option<usize>, standing: Standing) {
        // The last required round of an endless repeat shares its longest match with the rest.
        let shared = usize::from(max.is_none() && min > 0);
        (shared..min).for_each(|_| self.node(node, standing));
        self.longest(standing, |program, standing| {
            (0..shared).for_each(|_| program.node(node, standing));
            match max {
                Some(max) => program.optional_rounds(node, max - min),
                None => program.endless_rounds(node),
            }
        });
    }

    fn optional_rounds(&mut self, node: &Node, rounds: usize) {
        let mut forks = Vec::with_capacity(rounds);
        for _ in 0..rounds {
            forks.push(self.placeholder());
            self.node(node, Standing::Optional);
        }
        let end = self.target();
        forks.into_iter().for_each(|fork| self.instructions[fork] = Instruction::Fork(end));
    }

    fn endless_rounds(&mut self, node: &Node) {
        let (head, number) = (self.placeholder(), self.loops);
        self.loops += 1;
        self.instructions.push(Instruction::BeginRound(number));
        self.node(node, Standing::Optional);
        self.instructions.push(Instruction::EndRound { number, head });
        self.instructions[head] = Instruction::Fork(self.target());
        if self.capture_dependent.end > head {
            let start = self.capture_dependent.start.min(head);
            self.capture_dependent = start..self.instructions.len();
        }
    }

    /// Reserves an instruction whose target is not known yet.
    fn placeholder(&mut self) -> usize {
        self.instructions.push(Instruction::Match);
        self.instructions.len() - 1
    }

    /// The next instruction, as the target of a jump.
    fn target(&mut self) -> usize {
        self.last_target = self.instructions.len();
        self.last_target
    }
}
