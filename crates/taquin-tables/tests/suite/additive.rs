//! What a sum of additive tables claims, against what holds at every state and move.

use taquin_core::*;
use taquin_tables::*;

const VERTICES: u64 = 5;

/// Two tokens, each on a graph of its own. A state has a digit for each, and a move is one token's.
///
/// As a pattern it keeps one token. So it is its own abstraction, though it can be compared.
#[derive(Clone, Debug, PartialEq)]
struct Tokens {
    /// The token, from, to and cost.
    edges: Vec<(usize, u64, u64, Cost)>,
    goal: [u64; 2],
    kept: Option<usize>,
}

impl Tokens {
    fn states() -> impl Iterator<Item = [u64; 2]> {
        (0..VERTICES * VERTICES).map(|rank| [rank % VERTICES, rank / VERTICES])
    }

    fn table(&self, token: usize) -> DistanceTable<Self> {
        let edges = self.edges.iter().copied().filter(|edge| edge.0 == token).collect();
        let pattern = Self { edges, goal: self.goal, kept: Some(token) };
        DistanceTable::build(pattern, &Control::new()).unwrap()
    }
}

impl StateSpace for Tokens {
    type State = [u64; 2];
    type Move = (usize, u64, u64, Cost);
    fn moves(&self, &state: &[u64; 2]) -> impl Iterator<Item = Self::Move> {
        self.edges.iter().copied().filter(move |edge| state[edge.0] == edge.1)
    }
    fn apply(&self, state: &mut [u64; 2], (token, _, to, _): Self::Move) {
        state[token] = to;
    }
    fn is_goal(&self, state: &[u64; 2]) -> bool {
        *state == self.goal
    }
    fn cost(&self, _: &[u64; 2], mv: Self::Move) -> Cost {
        mv.3
    }
}

impl Ranked for Tokens {
    fn size(&self) -> Option<u64> {
        Some(VERTICES * VERTICES)
    }
    fn rank(&self, state: &[u64; 2]) -> Option<u64> {
        Some(state[0] + state[1] * VERTICES)
    }
    fn unrank(&self, rank: u64) -> Option<[u64; 2]> {
        Self::states().nth(rank as usize)
    }
}

impl Predecessors for Tokens {
    fn goals(&self) -> impl Iterator<Item = [u64; 2]> {
        std::iter::once(self.goal)
    }
    fn predecessors(&self, &state: &[u64; 2]) -> impl Iterator<Item = ([u64; 2], Cost)> {
        let into = self.edges.iter().filter(move |edge| state[edge.0] == edge.2);
        into.map(move |&(token, from, _, cost)| (self.child(&state, (token, 0, from, 0)), cost))
    }
}

impl Abstraction<Tokens> for Tokens {
    fn project(&self, state: &[u64; 2]) -> [u64; 2] {
        [0, 1].map(|token| if self.kept == Some(token) { state[token] } else { self.goal[token] })
    }
    fn relaxes(&self, whole: &Tokens) -> bool {
        self.project(&whole.goal) == self.goal
    }
    fn relaxes_moves(&self, _: &Tokens, _: &Control) -> bool {
        true
    }
}

/// Checks each claim of `sum`, and returns them: admissible, consistent, and consistent backwards.
fn checked_claims(whole: &Tokens, sum: &impl Heuristic<Tokens>) -> [bool; 3] {
    let exact = DistanceTable::build(whole.clone(), &Control::new()).unwrap();
    let value = |state: &[u64; 2]| sum.evaluate(whole, state).cost;
    let backwards = sum.is_consistent_backwards(whole, &Control::new());
    let claims = [sum.is_admissible(whole), sum.is_consistent(whole), backwards];
    for state in Tokens::states() {
        assert!(!claims[0] || value(&state) <= exact.distance(&state).unwrap_or(DEAD_END));
        for mv in whole.moves(&state) {
            let (here, there) = (value(&state), value(&whole.child(&state, mv)));
            assert!(!claims[1] || here <= there.saturating_add(mv.3));
            assert!(!claims[2] || there <= here.saturating_add(mv.3));
        }
    }
    claims
}

#[test]
fn a_sum_claims_just_what_its_tables_can_vouch_for() {
    let mut refused_backwards = 0;
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let mut edge =
            |token| (token, random.below(VERTICES), random.below(VERTICES), random.below(4));
        let mut edges = Vec::from_iter((0..16).map(|place| edge(place % 2)));
        let is_reversible = seed % 2 == 0;
        if is_reversible {
            edges
                .extend(edges.clone().into_iter().map(|(it, from, to, cost)| (it, to, from, cost)));
        }
        let whole = Tokens { edges, goal: [0, 0], kept: None };
        for goal in [[0, 0], [1, 0], [0, 1]] {
            let tables = [0, 1].map(|token| Tokens { goal, ..whole.clone() }.table(token));
            let [first, second] = tables.clone();
            let pair = Sum(first, second);
            assert_eq!(checked_claims(&whole, &pair), [false; 3]);
            let claims = checked_claims(&whole, &Additive(pair));
            assert_eq!(checked_claims(&whole, &Additive(SumOf::from(tables))), claims);
            assert_eq!(claims[..2], [goal == whole.goal; 2]);
            assert!(claims[2] || !is_reversible);
            refused_backwards += usize::from(!claims[2]);
        }
    }
    assert!(refused_backwards > 100, "{refused_backwards}");
}

#[test]
fn a_part_that_is_only_admissible_makes_the_sum_no_more() {
    let whole = Tokens { edges: vec![(0, 1, 0, 2), (1, 1, 0, 3)], goal: [0, 0], kept: None };
    let second = Admissible(|state: &[u64; 2]| state[1]);
    assert_eq!(
        checked_claims(&whole, &Additive(Sum(whole.table(0), second))),
        [true, false, false]
    );
}
