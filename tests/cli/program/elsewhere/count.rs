pub struct Count;

impl ::rangefold::Summarize for Count {
    type Value = bool;
    type Summary = u64;

    fn empty(&self) -> u64 {
        0
    }

    fn single(&self, &set: &bool) -> u64 {
        set.into()
    }

    fn combine(&self, left: &u64, right: &u64) -> u64 {
        left + right
    }
}
