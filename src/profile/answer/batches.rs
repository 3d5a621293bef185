//! Works out the rows of regions in order of position, and gives them in the order that was asked.
//! In any other order, a row of a large level mostly waits for memory.

use super::plan::Plan;
use super::series::{Row, Series};

const BATCH: usize = 1 << 15;

/// A row for each of `asked`, which is a group and a region.
pub(super) fn rows<'a>(
    plan: &'a Plan,
    mut asked: impl Iterator<Item = (usize, usize)> + 'a,
) -> impl Iterator<Item = Row> + 'a {
    let batches = std::iter::from_fn(move || {
        Some(Vec::from_iter(asked.by_ref().take(BATCH))).filter(|batch| !batch.is_empty())
    });
    batches.flat_map(move |batch| -> Box<dyn Iterator<Item = Row>> {
        let position = |&(group, region): &(usize, usize)| (group, plan.regions[region].span.start);
        if batch.is_sorted_by_key(position) {
            return Box::new(in_turn(plan, batch.into_iter()));
        }
        let mut order = Vec::from_iter(batch.iter().map(position).zip(0..));
        order.sort_unstable();
        let mut rows = vec![None; batch.len()];
        let found = in_turn(plan, order.iter().map(|&(_, place)| batch[place]));
        order.iter().zip(found).for_each(|(&(_, place), row)| rows[place] = Some(row));
        Box::new(rows.into_iter().flatten())
    })
}

fn in_turn<'a>(
    plan: &'a Plan,
    asked: impl Iterator<Item = (usize, usize)> + 'a,
) -> impl Iterator<Item = Row> + 'a {
    // That of a small group is made anew each time.
    let mut latest: Option<(usize, Series)> = None;
    asked.map(move |(group, region)| {
        latest.take_if(|(own, _)| *own != group);
        latest.get_or_insert_with(|| (group, Series::new(plan, group))).1.over(region)
    })
}
