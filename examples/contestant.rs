//! Slow, simple solutions with bugs that can be switched on, to try `rangefold stress` on.
//!
//! `contestant PROBLEM [BUG]`, where each problem's function lists its bugs.

mod common;

use common::{Input, Result};

fn main() -> Result<()> {
    let argument = |place| std::env::args().nth(place).unwrap_or_default();
    let solve = match &argument(1)[..] {
        "street" => street,
        "variance" => variance,
        "planting" => planting,
        _ => return Err("expected street, variance or planting, and then perhaps a bug".into()),
    };
    solve(&mut Input::from_stdin()?, &argument(2))
}

/// Bugs: `max-from-zero`, `flags-ignored`.
fn street(input: &mut Input, bug: &str) -> Result<()> {
    let mut cells = vec![(false, 0i64); input.next::<usize>()? + 1];
    for _ in 0..input.next::<u32>()? {
        let (kind, first): (u8, usize) = (input.next()?, input.next()?);
        if kind == 1 {
            cells[first] = (bug != "flags-ignored", input.next::<i64>()? - cells[first].1);
            continue;
        }
        let cells = &mut cells[first..=input.next()?];
        if kind == 2 {
            let floor = if bug == "max-from-zero" { 0 } else { i64::MIN };
            println!("{}", cells.iter().max().map_or(floor, |best| best.1.max(floor)));
        } else {
            let amount: i64 = input.next()?;
            cells.iter_mut().for_each(|cell| cell.1 += amount);
        }
    }
    Ok(())
}

/// Bugs: `overflow`, `divide-by-zero`.
fn variance(input: &mut Input, bug: &str) -> Result<()> {
    const P: i64 = 998_244_353;
    let mut values = vec![0i64; input.next::<usize>()? + 1];
    let mut inverses = vec![0, 1];
    for j in 2..values.len() {
        inverses.push((P - P / j as i64) * inverses[P as usize % j] % P);
    }
    for _ in 0..input.next::<u32>()? {
        let kind: u8 = input.next()?;
        let values = &mut values[input.next::<usize>()?..=input.next()?];
        if kind == 1 {
            let amount: i64 = input.next()?;
            values.iter_mut().for_each(|value| *value = (*value + amount) % P);
            continue;
        }
        let len = values.len();
        assert!(len > 1 || bug != "divide-by-zero", "attempt to divide by zero");
        let (sum, squares) =
            values.iter().fold((0, 0), |(sum, squares), v| ((sum + v) % P, (squares + v * v) % P));
        let (power, terms) = (1..=len).fold((1, 0), |(power, terms), j| {
            (2 * power % P, (terms + (2 * power - 1) * inverses[j]) % P)
        });
        let weight = (power - 1 - terms).rem_euclid(P) * inverses[len] % P * inverses[len - 1] % P;
        let spread = len as i64 * squares - sum * sum;
        let spread = if bug == "overflow" { spread } else { spread % P };
        println!("{}", spread.wrapping_mul(weight).rem_euclid(P));
    }
    Ok(())
}

struct Group {
    first: i64,
    len: i64,
    count: i64,
    top: i64,
    parent: i64,
    /// The chains that were cut, as the first label that each lost and the one after its last.
    cuts: Vec<(i64, i64)>,
}

/// Bugs: `subtracted-twice`, `top-off-by-one`.
fn planting(input: &mut Input, bug: &str) -> Result<()> {
    let mut groups =
        vec![Group { first: 1, len: 1, count: 1, top: 0, parent: 0, cuts: Vec::new() }];
    let (mut labels, mut changes) = (1, vec![(0, 1), (1, -1)]);
    for _ in 0..input.next::<u32>()? {
        let kind: u8 = input.next()?;
        if kind == 3 {
            changes.sort_unstable();
            let mut width = 0;
            let widths = changes.chunk_by(|a, b| a.0 == b.0).map(|same_depth| {
                width += same_depth.iter().map(|change| change.1).sum::<i64>();
                width
            });
            println!("{}", widths.max().unwrap_or(0));
            continue;
        }
        let mut add =
            |from: i64, to: i64, count: i64| changes.extend([(from, count), (to, -count)]);
        let node: i64 = input.next()?;
        let place = groups.partition_point(|group| group.first <= node) - 1;
        let group = &mut groups[place];
        let offset = (node - group.first + i64::from(bug == "top-off-by-one")) % group.len;
        let depth = group.top + offset;
        if kind == 1 {
            let (len, count): (i64, i64) = (input.next()?, input.next()?);
            add(depth + 1, depth + 1 + len, count);
            groups.push(Group {
                first: labels + 1,
                len,
                count,
                top: depth + 1,
                parent: node,
                cuts: Vec::new(),
            });
            labels += len * count;
            continue;
        }
        let later_cuts = group.cuts.iter().map(|cut| cut.0).filter(|&lost| lost > node);
        let end = later_cuts.fold(node - offset + group.len, i64::min);
        add(depth, depth + end - node, -1);
        group.cuts.push((node, end));
        let mut gone = Vec::from([(node, end)]);
        for group in groups.iter_mut().filter(|group| group.count > 0) {
            if gone.iter().any(|&(from, to)| (from..to).contains(&group.parent)) {
                gone.push((group.first, group.first + group.len * group.count));
                add(group.top, group.top + group.len, -std::mem::take(&mut group.count));
                for &(from, to) in group.cuts.iter().filter(|_| bug != "subtracted-twice") {
                    let depth = group.top + (from - group.first) % group.len;
                    add(depth, depth + to - from, 1);
                }
            }
        }
    }
    Ok(())
}
