//! Checks a solver on any bytes: it must not panic, and on plain integers it must agree with a
//! replay of them through the problem's one-at-a-time type.

use rangefold::problems::InputError;

pub struct Numbers(std::vec::IntoIter<i64>);

impl Numbers {
    pub fn any(&mut self) -> Option<i64> {
        self.0.next()
    }

    pub fn natural(&mut self) -> Option<u64> {
        self.any()?.try_into().ok()
    }
}

/// `replay` gives `None` where the input is invalid.
pub fn compare(
    input: &[u8],
    solved: Result<Vec<i64>, InputError>,
    replay: impl FnOnce(&mut Numbers, &mut Vec<i64>) -> Option<()>,
) {
    let Ok(text) = std::str::from_utf8(input) else { return };
    let parsed: Result<Vec<i64>, _> = text.split_whitespace().map(str::parse).collect();
    let Ok(numbers) = parsed else { return };
    let (mut numbers, mut answers) = (Numbers(numbers.into_iter()), Vec::new());
    let valid = replay(&mut numbers, &mut answers).is_some() && numbers.any().is_none();
    assert_eq!(solved.ok(), valid.then_some(answers));
}
