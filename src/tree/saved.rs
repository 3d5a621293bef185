//! Trees as `serde` saves them: a version, the algebra and the contents, never the nodes.

use super::{DenseTree, Run, SparseTree};
use crate::algebra::Algebra;
use serde::ser::SerializeSeq;
use serde::{de, Deserialize, Deserializer, Serialize, Serializer};

/// The version of a saved form. It is saved first, so that it is refused before anything whose
/// meaning may have changed is read.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub(crate) struct Version1;

impl From<Version1> for u32 {
    fn from(Version1: Version1) -> Self {
        1
    }
}

impl TryFrom<u32> for Version1 {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        match version {
            1 => Ok(Self),
            _ => Err(format!(
                "unknown format version {version}; this release of rangefold reads version 1"
            )),
        }
    }
}

/// What a function's iterator gives, saved without collecting it. Some formats need its length.
pub(crate) struct Sequence<F>(pub(crate) F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Sequence<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(Some(self.0().count()))?;
        self.0().try_for_each(|item| sequence.serialize_element(&item))?;
        sequence.end()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "DenseTree")]
struct Dense<A, Values> {
    version: Version1,
    algebra: A,
    values: Values,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "SparseTree")]
struct Sparse<A, Runs> {
    version: Version1,
    algebra: A,
    runs: Runs,
}

/// Saves `version`, `algebra` and `values`.
impl<A: Algebra<Value: Serialize> + Serialize> Serialize for DenseTree<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Dense { version: Version1, algebra: self.0.algebra(), values: Sequence(|| self.iter()) }
            .serialize(serializer)
    }
}

/// Refuses an unknown version.
impl<'de, A: Algebra<Value: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de>
    for DenseTree<A>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Dense::<A, Vec<A::Value>>::deserialize(deserializer)?;
        Ok(Self::from_values(saved.algebra, saved.values))
    }
}

/// Saves `version`, `algebra` and the maximal `runs`.
impl<A: Algebra<Value: Serialize> + Serialize> Serialize for SparseTree<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Sparse { version: Version1, algebra: self.0.algebra(), runs: Sequence(|| self.runs(..)) }
            .serialize(serializer)
    }
}

/// Refuses an unknown version, and runs that [`SparseTree::from_runs`] would.
impl<'de, A: Algebra<Value: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de>
    for SparseTree<A>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Sparse::<A, Vec<Run<u64, A::Value>>>::deserialize(deserializer)?;
        Self::from_runs(saved.algebra, saved.runs).map_err(de::Error::custom)
    }
}
