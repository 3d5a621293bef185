//! Many rows, with their cells packed end to end.

use super::columns::Role;

/// Where the cell of each role ends in a row's text.
type CellEnds = [usize; Role::ALL.len()];

/// What a row has besides its cells.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    pub line: u64,
    /// The numbers of its group's name and of its tag.
    pub group: usize,
    pub tag: usize,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub origin: Origin,
    /// Its cells, or else why it has none.
    text: &'a str,
    ends: Option<&'a CellEnds>,
}

impl<'a> Row<'a> {
    /// If it does not have the cells that the header does.
    pub fn misshapen(&self) -> Option<&'a str> {
        self.ends.is_none().then_some(self.text)
    }

    /// The cell that has `role`.
    #[inline(always)]
    pub fn cell(&self, role: Role) -> &'a str {
        let place = role as usize;
        self.ends.map_or("", |ends| {
            &self.text[place.checked_sub(1).map_or(0, |before| ends[before])..ends[place]]
        })
    }
}

#[derive(Default)]
pub struct Batch {
    text: String,
    rows: Vec<Packed>,
}

struct Packed {
    origin: Origin,
    /// Of its text, and of each cell within that.
    end: usize,
    ends: Option<CellEnds>,
}

impl Batch {
    pub fn is_full(&self) -> bool {
        self.rows.len() >= 4096 || self.text.len() > 1 << 20
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// `write` adds the cell that has a role to a text.
    #[inline(always)]
    pub fn push(&mut self, origin: Origin, mut write: impl FnMut(Role, &mut String)) {
        let (start, mut ends) = (self.text.len(), CellEnds::default());
        for (role, end) in Role::ALL.into_iter().zip(&mut ends) {
            write(role, &mut self.text);
            *end = self.text.len() - start;
        }
        self.rows.push(Packed { origin, end: self.text.len(), ends: Some(ends) });
    }

    pub fn push_row(&mut self, row: &Row) {
        self.push(row.origin, |role, text| text.push_str(row.cell(role)));
    }

    pub fn push_misshapen(&mut self, line: u64, cause: &str) {
        self.text.push_str(cause);
        let origin = Origin { line, ..Origin::default() };
        self.rows.push(Packed { origin, end: self.text.len(), ends: None });
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        let mut start = 0;
        self.rows.iter().map(move |&Packed { origin, end, ref ends }| {
            let text = &self.text[std::mem::replace(&mut start, end)..end];
            Row { origin, text, ends: ends.as_ref() }
        })
    }
}
