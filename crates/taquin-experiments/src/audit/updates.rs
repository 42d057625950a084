//! Holding a heuristic's updates against its evaluations from scratch.

use taquin_core::{
    Batch, Batching, Cost, DEAD_END, Estimate, EvaluationError, Heuristic, StateSpace,
};

/// A move, with the estimate of its parent that an update starts from.
pub(super) struct Step<'a, P: StateSpace, Memo> {
    pub(super) parent: &'a P::State,
    pub(super) estimate: Estimate<Memo>,
    pub(super) mv: P::Move,
    pub(super) child: &'a P::State,
}

/// What the updates along a step gave.
pub(super) struct Verdict {
    /// The child's estimate.
    pub(super) updated: Cost,
    /// A wrong estimate, of the child or of a child of it, and the right one.
    pub(super) fault: Option<(Cost, Cost)>,
}

#[derive(Clone, Copy)]
enum UpdateCall {
    Update,
    UpdateBatch,
}

/// A verdict on each of `steps`, whose children have the estimates `fresh` by themselves.
pub(super) fn verdicts<P: StateSpace, H: Heuristic<P>>(
    space: &P,
    heuristic: &H,
    steps: &[Step<'_, P, H::Memo>],
    fresh: &[Estimate<H::Memo>],
) -> Result<Vec<Verdict>, EvaluationError> {
    let batching = heuristic.batching();
    let methods: &[UpdateCall] = match batching {
        Batching::Optional => &[UpdateCall::Update, UpdateCall::UpdateBatch],
        _ => &[UpdateCall::UpdateBatch],
    };
    let is_wrong = |found: Cost, right: Cost| match batching {
        Batching::Moves => found > right,
        _ => found != right,
    };

    // A wrong memo shows only one move later, so each child makes its first move too.
    let has_memo = size_of::<H::Memo>() > 0;
    let living = (0..steps.len()).filter(|&at| has_memo && fresh[at].cost != DEAD_END);
    let onward =
        Vec::from_iter(living.filter_map(|at| Some((at, space.moves(steps[at].child).next()?))));
    let grandchildren =
        Vec::from_iter(onward.iter().map(|&(at, mv)| space.child(steps[at].child, mv)));
    let right = heuristic.evaluate_batch(space, &grandchildren)?;

    let mut verdicts =
        Vec::from_iter(fresh.iter().map(|it| Verdict { updated: it.cost, fault: None }));
    for &method in methods {
        let updated =
            method.estimates(space, heuristic, steps.iter().map(|step| Step { ..*step }))?;
        for ((verdict, updated), fresh) in verdicts.iter_mut().zip(&updated).zip(fresh) {
            let fault = is_wrong(updated.cost, fresh.cost).then_some((updated.cost, fresh.cost));
            *verdict = Verdict { updated: updated.cost, fault: verdict.fault.or(fault) };
        }

        // The estimates at these places of `onward`, by an update `from` those of the children.
        let go_on = |places: &[usize], from: &[Estimate<H::Memo>]| {
            let step = |&place: &usize| {
                let (at, mv) = onward[place];
                Step {
                    parent: steps[at].child,
                    estimate: from[at],
                    mv,
                    child: &grandchildren[place],
                }
            };
            method.estimates(space, heuristic, places.iter().map(step))
        };
        let unblamed = (0..onward.len()).filter(|&place| verdicts[onward[place].0].fault.is_none());
        let unblamed = Vec::from_iter(unblamed);
        let found = go_on(&unblamed, &updated)?.into_iter().map(|it| it.cost);
        let (suspects, found): (Vec<_>, Vec<_>) = unblamed
            .into_iter()
            .zip(found)
            .filter(|&(place, found)| is_wrong(found, right[place].cost))
            .unzip();
        // If a fresh memo does no better, the fault is the next move's own.
        for ((&place, found), retried) in suspects.iter().zip(found).zip(go_on(&suspects, fresh)?) {
            if !is_wrong(retried.cost, right[place].cost) {
                verdicts[onward[place].0].fault = Some((found, right[place].cost));
            }
        }
    }
    Ok(verdicts)
}

impl UpdateCall {
    /// The estimates that it gives the children of `steps`.
    fn estimates<'a, P: StateSpace<State: 'a>, H: Heuristic<P>>(
        self,
        space: &P,
        heuristic: &H,
        steps: impl Iterator<Item = Step<'a, P, H::Memo>>,
    ) -> Result<Vec<Estimate<H::Memo>>, EvaluationError> {
        if let Self::Update = self {
            let update = |Step { parent, estimate, mv, child }: Step<'_, P, _>| {
                heuristic.update(space, parent, estimate, mv, child)
            };
            return Ok(steps.map(update).collect());
        }
        let mut batch = Batch::new();
        let mut last_parent = None;
        for Step { parent, estimate, mv, child } in steps {
            if last_parent.replace(parent).is_none_or(|last| !std::ptr::eq(last, parent)) {
                batch.add_parent(parent.clone(), estimate);
            }
            batch.add_child(mv, child.clone(), 0);
        }
        batch.evaluate(space, heuristic)?;
        Ok(batch.drain().map(|child| child.estimate).collect())
    }
}
