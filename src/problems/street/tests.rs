use super::{solve, Street};
use crate::problems::OperationError;
use crate::simd::Cpu;
use fastrand::Rng;

/// Plays random events on an array, as the statement has them, with the street's position `p` at
/// `offset + p`. Returns the input that they make, and its answers or the line that overflows.
fn play(rng: &mut Rng, offset: u64, magnitude: i64) -> (String, Result<Vec<i64>, u64>) {
    let size = rng.choice([1, 2, 17, 300]).unwrap();
    let mut cells = vec![(false, 0i64); size + 1];
    let mut street = Street::new(offset + size as u64).unwrap();
    let count = rng.u64(..200) + 2500 * u64::from(rng.u8(..8) == 0);
    let (mut input, mut answers) = (format!("{} {count}\n", offset + size as u64), Ok(Vec::new()));
    for line in 2..count + 2 {
        let (a, b, value) =
            (rng.usize(1..=size), rng.usize(1..=size), rng.i64(!magnitude..=magnitude));
        let (l, r) = (offset + a.min(b) as u64, offset + a.max(b) as u64);
        let cells = &mut cells[a.min(b)..=a.max(b)];
        let (outcome, fits) = match rng.u8(..8) {
            0 => {
                input += &format!("1 {l} {value}\n");
                let result = value.checked_sub(cells[0].1);
                (street.hit(l, value), result.map(|energy| cells[0] = (true, energy)))
            }
            1..=3 => {
                input += &format!("3 {l} {r} {value}\n");
                let fits = cells.iter().all(|cell| cell.1.checked_add(value).is_some());
                (
                    street.add(l..=r, value),
                    fits.then(|| cells.iter_mut().for_each(|cell| cell.1 += value)),
                )
            }
            _ => {
                input += &format!("2 {l} {r}\n");
                let flagged = cells.iter().filter(|cell| cell.0).map(|cell| cell.1).max();
                let expected = flagged.or(cells.iter().map(|cell| cell.1).max()).unwrap();
                assert_eq!(street.query(l..=r), Ok(expected));
                answers.iter_mut().for_each(|answers| answers.push(expected));
                continue;
            }
        };
        assert_eq!(outcome, fits.ok_or(OperationError::Overflow));
        answers = answers.and_then(|answers| fits.map(|()| answers).ok_or(line));
    }
    (input, answers)
}

#[test]
fn both_solvers_follow_the_statement() {
    Cpu::test_each(|| {
        let mut rng = Rng::with_seed(11);
        for offset in [0, 5000, 999_999_999_999_999_700] {
            for magnitude in [5, 1_000_000_000, 1 << 52, 1 << 59, i64::MAX] {
                for _ in 0..20 {
                    let (input, expected) = play(&mut rng, offset, magnitude);
                    assert_eq!(
                        solve(input.as_bytes()).map_err(|error| error.line()),
                        expected,
                        "{input}"
                    );
                }
            }
        }
    });
}

#[test]
fn energies_at_the_edge_of_the_fast_path_keep_their_flags_apart() {
    for edge in [(1i64 << 59) - 1, 1 << 59, i64::MAX].into_iter().flat_map(|edge| [edge, -edge]) {
        for event in [format!("1 1 {edge}"), format!("3 1 2 {edge}")] {
            assert_eq!(solve(format!("2 2\n{event}\n2 1 2").as_bytes()), Ok(vec![edge]));
        }
    }
}

#[test]
fn the_fast_path_holds_the_widest_spread_that_it_takes() {
    Cpu::test_each(|| {
        for edge in [(1i64 << 58) - 1, 1 << 58] {
            let input = format!("99 5\n3 1 50 -{edge}\n1 70 {edge}\n2 1 50\n2 1 69\n2 1 99");
            assert_eq!(solve(input.as_bytes()), Ok(vec![-edge, 0, edge]));
        }
    });
}

#[test]
fn answers_alike_on_either_side_of_each_choice_of_tree() {
    const COUNT: u64 = 75_000;
    let mut rng = Rng::with_seed(15);
    // The tree of every position comes at once, comes late, and never comes.
    for size in [100_000, 2 * COUNT, 2 * COUNT + 1] {
        let (mut street, mut answers) = (Street::new(size).unwrap(), Vec::new());
        let mut input = format!("{size} {COUNT}\n");
        for event in 0..COUNT {
            let (a, b) = (rng.u64(1..=size), rng.u64(1..=size));
            let (l, r) = (a.min(b), a.max(b));
            let value = if event == COUNT - 100 { 1 << 59 } else { rng.i64(-99..99) };
            if event % 25 == 1 {
                street.hit(l, value).unwrap();
                input += &format!("1 {l} {value}\n");
            } else if event % 25 == 0 {
                street.add(l..=r, value).unwrap();
                input += &format!("3 {l} {r} {value}\n");
            } else {
                answers.push(street.query(l..=r).unwrap());
                input += &format!("2 {l} {r}\n");
            }
        }
        Cpu::test_each(|| assert!(solve(input.as_bytes()).unwrap() == answers));
    }
}

#[test]
fn a_bad_event_gets_one_error_whether_or_not_others_follow() {
    for bad in ["0 1 1", "4 1 1", "1 0 5", "1 6 5", "1 -1 5", "2 3 2", "2 1 6", "3 1 -2 5"] {
        let error = |after| solve(format!("5 4\n2 1 1\n{bad}\n{after}").as_bytes()).unwrap_err();
        assert_eq!((error("2 1 1\n2 1 1\n"), 3), (error(""), error("").line()));
    }
}

#[test]
fn an_overflow_is_blamed_before_whatever_follows_it() {
    for size in [3, 1000] {
        for after in ["2 1 1\n2 1 1", "2 1 1\n2 1 1 7", "2 0 0", "x", ""] {
            let input = format!("{size} 4\n3 1 2 {} 3\n2 3\n\n1 {after}", i64::MAX);
            let error = solve(input.as_bytes()).unwrap_err();
            assert_eq!((error.line(), error.cause()), (5, &*OperationError::Overflow.to_string()));
        }
    }
}

#[test]
fn refuses_positions_off_the_street() {
    let mut street = Street::new(5).unwrap();
    assert_eq!(street.hit(0, 1), Err(OperationError::OutOfRange { position: 0, size: 5 }));
    assert_eq!(street.add(2..=6, 1), Err(OperationError::OutOfRange { position: 6, size: 5 }));
    let (first, last) = (4, 3);
    assert_eq!(street.add(first..=last, 1), Err(OperationError::Reversed { first, last }));
    assert_eq!(street.query(1..=5), Ok(0));
    assert_eq!(
        Street::new(u64::MAX).unwrap_err(),
        OperationError::TooManyPositions { size: u64::MAX }
    );
}
