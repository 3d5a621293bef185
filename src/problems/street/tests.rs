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
