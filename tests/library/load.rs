use fastrand::Rng;
use rangefold::load::{Error, Load};
use rangefold::{int::Moments, Run, SparseTree};
use std::ops::Range;

#[test]
fn every_method_matches_a_count_of_every_instant() {
    let mut rng = Rng::with_seed(12);
    for base in [0, i64::MIN + 60, i64::MAX - 60].into_iter().cycle().take(300) {
        let span = |rng: &mut Rng| base + rng.i64(-60..=60)..base + rng.i64(-60..=60);
        let ordered = |span: Range<i64>| span.start.min(span.end)..span.start.max(span.end);
        let interval = |_| (ordered(span(&mut rng)), if rng.bool() { 1 } else { rng.i64(-5..9) });
        let intervals: Vec<_> = (0..40).map(interval).collect();
        let (intervals, window) = (&intervals[..rng.usize(..=40)], ordered(span(&mut rng)));
        let load = Load::new(window.clone(), intervals.to_vec()).unwrap();
        let level = |time: &i64| -> i64 {
            intervals.iter().filter(|(span, _)| span.contains(time)).map(|(_, weight)| weight).sum()
        };

        for span in [span(&mut rng), span(&mut rng), i64::MIN..i64::MAX] {
            let times: Vec<i64> = window.clone().filter(|time| span.contains(time)).collect();
            let mut levels: Vec<i64> = times.iter().map(level).collect();
            levels.sort();
            let (all, max) = (load.fold(span.clone()), levels.last().copied());
            assert_eq!((all.min(), all.max()), (levels.first().copied(), max));
            assert_eq!(
                (all.sum(), all.count()),
                (levels.iter().sum::<i64>().into(), times.len() as u64)
            );
            assert_eq!(
                load.max_at(span.clone()),
                times.iter().copied().find(|time| Some(level(time)) == max)
            );

            for whole in [100, times.len().max(1)] {
                let part = rng.usize(..=whole);
                let rank = (part * times.len()).div_ceil(whole).max(1);
                assert_eq!(
                    load.quantile(span.clone(), part as f64 / whole as f64),
                    levels.get(rank - 1).copied()
                );
            }
            let range = |times: &[i64]| times[0]..times[times.len() - 1] + 1;
            let steps = times.chunk_by(|a, b| level(a) == level(b));
            assert!(load
                .steps(span.clone())
                .eq(steps.map(|times| Run { range: range(times), value: level(&times[0]) })));
            let above = rng.i64(-3..20);
            let episodes =
                times.split(|time| level(time) <= above).filter(|times| !times.is_empty());
            assert!(load.episodes(span, above).eq(episodes.map(range)));
        }
    }
}

#[test]
fn a_quantile_is_exact_over_any_length() {
    const LEN: i64 = 1_000_000_000_000_000_000;
    for (idle, share, expected) in [
        (LEN / 10, 0.1, Some(0)),
        (LEN / 10 - 1, 0.1, Some(1)),
        (LEN - 1, 1.0, Some(1)),
        (1, 1e-300, Some(0)),
        (1, -0.0, Some(0)),
        (1, 1.01, None),
        (1, f64::NAN, None),
    ] {
        assert_eq!(Load::new(0..LEN, [(idle..LEN, 1)]).unwrap().quantile(0..LEN, share), expected);
    }
}

#[test]
fn only_the_level_inside_the_window_must_fit() {
    let (all, max) = (i64::MIN..i64::MAX, i64::MAX);
    let cancelling = [max, max, i64::MIN].map(|weight| (all.clone(), weight));
    assert_eq!(Load::new(all.clone(), cancelling).unwrap().fold(all).min(), Some(max - 1));
    let intervals = [(0..5, max), (4..9, 1)];
    assert!(Load::new(5..9, intervals.clone()).is_ok());
    assert_eq!(Load::new(-9..9, intervals), Err(Error::Overflow { at: 4 }));
    let reversed = Range { start: 2, end: 1 };
    assert_eq!(Load::new(reversed.clone(), []), Err(Error::Reversed(reversed.clone())));
    assert_eq!(Load::new(5..9, [(reversed.clone(), 1)]), Err(Error::Reversed(reversed)));
}

#[test]
fn long_spans_match_a_tree_of_the_same_intervals() {
    let mut rng = Rng::with_seed(13);
    // The largest weights have squares that leave 64 bits.
    for (count, len, heaviest) in
        [(300, 400, 1), (6000, 1 << 62, 1), (6000, 20_000, 9), (900, 9000, 1 << 40)]
    {
        let span = |rng: &mut Rng| {
            let (start, shift) = (rng.i64(0..len), rng.u32(..12));
            start..start + (rng.i64(0..=len - start) >> shift)
        };
        let wide = |span: &Range<i64>| span.start as u64..span.end as u64;
        let intervals: Vec<_> =
            (0..count).map(|_| (span(&mut rng), rng.i64(1..=heaviest))).collect();
        let mut tree = SparseTree::new(Moments, len as u64, 0);
        intervals.iter().for_each(|(span, weight)| tree.update(wide(span), *weight));
        let load = Load::new(0..len, intervals).unwrap();
        assert_eq!(format!("{load:?}"), format!("{tree:?}"));
        assert_eq!(
            Load::new(0..len, load.steps(0..len).map(|step| (step.range, step.value))).as_ref(),
            Ok(&load)
        );
        for _ in 0..500 {
            let span = span(&mut rng);
            let expected = tree.fold(wide(&span));
            let at = tree.search(wide(&span), |seen| seen.max() == expected.max());
            assert_eq!(
                (load.fold(span.clone()), load.max_at(span)),
                (expected, at.map(|at| at as i64))
            );
        }
    }
}
