//! A puzzle: its rules, and all that is derived from them.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use taquin_core::vector::Instructions;
use taquin_core::{
    Cost, Predecessors, Random, Ranked, SelfAbstraction, StateSpace, guard, step_back_among,
};

use crate::canonical::Step;
use crate::metric::MoveMetric;
use crate::moves::{Action, Move};
use crate::parts::Groups;
use crate::position::Position;
use crate::ranking::Ranking;
use crate::reachable::Reachable;
use crate::rules::Rules;
use crate::shuffles::Shuffles;

/// A permutation puzzle, from [`Definition::build`](crate::Definition::build). Clones are cheap.
///
/// It is a [`StateSpace`] with [`Predecessors`], and [`Ranked`] if it is small
/// enough. So every algorithm, table, audit and comparison takes it.
#[derive(Clone)]
pub struct Puzzle {
    pub(crate) rules: Arc<Rules>,
    pub(crate) shuffles: Arc<Shuffles>,
    /// The same, but with each one-way move inverted. They lead away from the goal, to its predecessors.
    pub(crate) backward: Arc<Shuffles>,
    pub(crate) groups: Arc<Groups>,
    ranking: Arc<OnceLock<Option<Ranking>>>,
    /// It is begun where the groups leave a position's solvability open.
    pub(crate) reachable: Arc<Mutex<Option<Reachable>>>,
}

/// One of a puzzle's sets of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PieceSet<'a> {
    /// What the definition calls it.
    pub name: &'a str,
    /// How many pieces, and so slots, it has.
    pub pieces: usize,
    /// The ways in which a piece can lie in a slot.
    pub orientations: usize,
}

impl Puzzle {
    pub(crate) fn new(rules: Rules) -> Self {
        let shuffles = Arc::new(Shuffles::new(&rules.layout, &rules.actions));
        let mut backward = shuffles.clone();
        if rules.actions.iter().any(|action| action.inverse.is_none()) {
            let mut actions = rules.actions.clone();
            for action in actions.iter_mut().filter(|action| action.inverse.is_none()) {
                action.permutation = action.permutation.inverse();
            }
            backward = Arc::new(Shuffles::new(&rules.layout, &actions));
        }
        Self {
            shuffles,
            backward,
            groups: Arc::new(Groups::new(&rules)),
            ranking: Arc::default(),
            reachable: Arc::default(),
            rules: Arc::new(rules),
        }
    }

    /// The same puzzle, whose moves use other instructions than the best, to check or to measure them.
    #[must_use]
    pub fn with_instructions(&self, instructions: Instructions) -> Self {
        let mut puzzle = self.clone();
        Arc::make_mut(&mut puzzle.shuffles).instructions = instructions;
        Arc::make_mut(&mut puzzle.backward).instructions = instructions;
        puzzle
    }

    /// The solved position.
    pub fn goal(&self) -> &Position {
        &self.rules.goal
    }

    /// A hash of its pieces, goal and moves, which names it in files.
    pub fn fingerprint(&self) -> u64 {
        self.rules.fingerprint
    }

    /// What counts as one move.
    pub fn metric(&self) -> MoveMetric {
        self.rules.metric
    }

    /// The sets of pieces, in the order of their definition.
    pub fn sets(&self) -> impl Iterator<Item = PieceSet<'_>> {
        self.rules.layout.sets.iter().map(|set| PieceSet {
            name: &set.name,
            pieces: set.slots.len(),
            orientations: set.orientations,
        })
    }

    fn action(&self, mv: Move) -> Option<&Action> {
        self.rules.actions.get(usize::from(mv.0))
    }

    /// The name of `mv`, such as `R`, `R2` or `R'`; `?` if it is another puzzle's.
    pub fn move_name(&self, mv: Move) -> &str {
        self.action(mv).map_or("?", |action| &action.name)
    }

    /// The move that has this [name](Self::move_name).
    pub fn move_named(&self, name: &str) -> Option<Move> {
        self.rules.moves_by_name.get(name).copied()
    }

    /// The move that undoes `mv`. A [one-way](Self::is_one_way) move has none and gives itself, since
    /// only its repeats are sure to undo it.
    pub fn inverse(&self, mv: Move) -> Move {
        self.action(mv).and_then(|action| action.inverse).unwrap_or(mv)
    }

    /// Whether `mv` has no inverse among the moves, as where a contest's JSON lists none.
    pub fn is_one_way(&self, mv: Move) -> bool {
        self.action(mv).is_some_and(|action| action.inverse.is_none())
    }

    /// The names of the generators that solutions may use, without their other powers.
    pub fn generators(&self) -> impl Iterator<Item = String> {
        self.rules.generators.iter().map(|it| self.rules.vocabulary.name_of(it.power))
    }

    /// How often `mv` must be made to change nothing; `None` if that exceeds `u64`.
    pub fn order(&self, mv: Move) -> Option<u64> {
        self.action(mv)?.permutation.order()
    }

    /// Whether two moves do the same in either order.
    pub fn commute(&self, one: Move, other: Move) -> bool {
        let actions = self.action(one).zip(self.action(other));
        actions.is_some_and(|(one, other)| one.permutation.commutes_with(&other.permutation))
    }

    /// The number of canonical sequences of each length from 0: those that a search tries, once
    /// powers are merged and moves that commute are in order. It ends where there are none.
    pub fn canonical_sequences(&self) -> impl Iterator<Item = f64> {
        self.rules.canonical.sequences()
    }

    /// The position after `steps` random moves from the goal, none of which undoes the last.
    pub fn random_walk(&self, steps: u64, random: &mut Random) -> Position {
        let mut position = self.goal().clone();
        let mut last = None;
        for _ in 0..steps {
            let is_new = |&mv: &Move| last.is_none_or(|last| !self.undoes(last, mv));
            let moves: Vec<Move> = self.moves(&position).filter(is_new).collect();
            last = random.choose(&moves).or(last);
            last.into_iter().for_each(|mv| guard::apply(self, &mut position, mv));
        }
        position
    }

    #[inline]
    fn shuffled(&self, shuffles: &Shuffles, position: &Position, mv: Move) -> Position {
        let blocks = smallvec::SmallVec::from_slice(&position.blocks);
        let is_own = position.made_by == self.rules.fingerprint;
        let made_by = if is_own { position.made_by } else { 0 };
        let mut child = Position { blocks, made_by, origin: None };
        let step = Step { mv: mv.0, ..Step::default() };
        shuffles.make(&position.blocks, &[step], &mut child.blocks);
        child
    }

    fn ranking(&self) -> Option<&Ranking> {
        self.ranking.get_or_init(|| Ranking::new(&self.rules, &self.groups)).as_ref()
    }
}

/// Puzzles are equal if they have the same pieces, goal and moves, whatever their names.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.rules.fingerprint == other.rules.fingerprint
    }
}

impl Eq for Puzzle {}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("sets", &Vec::from_iter(self.sets()))
            .field("moves", &self.rules.actions.len())
            .finish_non_exhaustive()
    }
}

impl SelfAbstraction for Puzzle {}

impl StateSpace for Puzzle {
    type State = Position;
    type Move = Move;

    #[inline]
    fn moves(&self, _: &Position) -> impl Iterator<Item = Move> {
        (0..self.rules.actions.len() as u16).map(Move)
    }

    #[inline]
    fn apply(&self, position: &mut Position, mv: Move) {
        *position = self.child(position, mv);
    }

    #[inline]
    fn child(&self, position: &Position, mv: Move) -> Position {
        self.shuffled(&self.shuffles, position, mv)
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position == self.goal()
    }

    fn has_state(&self, position: &Position) -> bool {
        let bytes = position.bytes();
        bytes.len() == self.goal().bytes().len()
            && bytes[self.rules.layout.slots()..].iter().all(|&padding| padding == 0)
            && (!position.has_pieces() || self.rules.surplus_piece(bytes).is_none())
    }

    #[inline]
    fn undoes(&self, previous: Move, next: Move) -> bool {
        self.action(previous).is_some_and(|action| action.inverse == Some(next))
    }

    #[inline]
    fn may_follow(&self, previous: Move, next: Move) -> bool {
        self.rules.canonical.may_follow(&self.rules.actions, previous, next)
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        if position.blocks.spilled() { position.bytes().len() } else { 0 }
    }
}

impl Predecessors for Puzzle {
    fn goals(&self) -> impl Iterator<Item = Position> {
        std::iter::once(self.goal().clone())
    }

    #[inline]
    fn predecessors(&self, position: &Position) -> impl Iterator<Item = (Position, Cost)> {
        self.moves(position).map(|mv| (self.shuffled(&self.backward, position, mv), 1))
    }

    fn step_back(
        &self,
        position: &mut Position,
        next: Option<Move>,
        random: &mut Random,
    ) -> Option<Move> {
        let before = |position: &_, mv| self.shuffled(&self.backward, position, self.inverse(mv));
        // One draw nearly always gives a good step, which spares making every predecessor.
        let mv = Move(random.index(self.rules.actions.len()) as u16);
        if next.is_none_or(|next| self.may_follow(mv, next)) {
            let earlier = before(position, mv);
            if earlier != *position && next.is_none_or(|next| earlier != self.child(position, next))
            {
                *position = earlier;
                return Some(mv);
            }
        }
        let steps = self.moves(position).map(|mv| (before(position, mv), mv)).collect();
        step_back_among(self, position, steps, next, random)
    }
}

impl Ranked for Puzzle {
    fn size(&self) -> Option<u64> {
        self.ranking().map(Ranking::size)
    }

    #[inline]
    fn rank(&self, position: &Position) -> Option<u64> {
        if position.blocks.len() != self.shuffles.width() {
            return None;
        }
        self.ranking()?.rank(position.bytes())
    }

    fn unrank(&self, rank: u64) -> Option<Position> {
        let ranking = self.ranking().filter(|ranking| rank < ranking.size())?;
        let mut position = Position::new(self.goal().bytes());
        ranking.unrank(rank, position.bytes_mut());
        Some(position)
    }
}
