//! A sum that grows a term at a time.

use crate::profile::data::sum::{check, model, sum, Term};
use crate::profile::data::By;
use crate::profile::{Error, Key, Note, Profile};
use std::sync::Arc;

/// A merge costs as much as all its terms, so it waits for this many of them, or for this many rows.
const MANY_TERMS: usize = 32;
const MANY_ROWS: usize = 1 << 20;

/// A sum of profiles, in which each of n terms is copied only O(log n) times.
#[derive(Clone, Debug)]
pub struct Total(Vec<Arc<Profile>>);

impl From<Profile> for Total {
    fn from(profile: Profile) -> Self {
        Self(vec![Arc::new(profile)])
    }
}

impl Total {
    /// Returns it with one more term, and adds to `notes` what there is to say of any merge.
    ///
    /// # Errors
    ///
    /// Those of [`Profile::plus`], though an overflow may be found only by a later merge.
    pub fn plus(&self, term: Arc<Profile>, notes: &mut Vec<Note>) -> Result<Self, Error> {
        // What is copied for each group may pass its limit, which is told at once.
        let is_unlike = term.is_timeless() || term.columns().len() != self.0[0].columns().len();
        let is_shared = is_unlike && !term.is_empty();
        let mut total = Self([&self.0[..], &[term]].concat());
        check(&total.terms(0))?;
        // The first term that is no larger than all those after it, and how large they are.
        let (mut first, mut after) = (total.0.len(), 0);
        let mut is_due = false;
        for (place, term) in total.0.iter().enumerate().rev() {
            if term.size() <= after {
                (first, is_due) =
                    (place, total.0.len() - place >= MANY_TERMS || after >= MANY_ROWS);
            }
            after += term.size();
        }
        if is_shared || is_due {
            total.merge(if is_shared { 0 } else { first }, notes)?;
        }
        Ok(total)
    }

    /// Merges all its terms, and returns the sum.
    ///
    /// # Errors
    ///
    /// If the level overflows.
    pub fn profile(&mut self, notes: &mut Vec<Note>) -> Result<Arc<Profile>, Error> {
        if self.0.len() > 1 {
            self.merge(0, notes)?;
        }
        Ok(self.0[0].clone())
    }

    /// Tells whether it has no rows at all.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|term| term.is_empty())
    }

    /// Tells whether it can be added to a profile on any axis.
    pub fn is_timeless(&self) -> bool {
        self.0.iter().all(|term| term.is_timeless())
    }

    /// Tells whether its sum with `other` has the axis of that.
    pub fn yields_to(&self, other: &Self) -> bool {
        model(&other.terms(0)).say() > model(&self.terms(0)).say()
    }

    /// Returns `profile` with other keys: `values` has one for each of `by`, group by group.
    ///
    /// # Errors
    ///
    /// If they are not as many as that.
    pub fn rekeyed(profile: Profile, by: Vec<By>, values: Vec<Key>) -> Result<Self, Error> {
        profile.rekeyed(by, values).map(Self::from)
    }

    fn terms(&self, first: usize) -> Vec<Term<'_>> {
        self.0[first..].iter().map(|term| (&**term, 1)).collect()
    }

    fn merge(&mut self, first: usize, notes: &mut Vec<Note>) -> Result<(), Error> {
        let merged = sum(&self.terms(first))?;
        notes.extend_from_slice(merged.notes());
        self.0.splice(first.., [Arc::new(merged)]);
        Ok(())
    }
}
