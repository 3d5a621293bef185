//! Finds what a path in the library names. Where namespaces would decide, it takes every meaning.

use super::outline::{Id, Kind, Outline, ROOT};

#[derive(Default)]
pub struct Route {
    /// The items that the path ends at, or at whose member it does. There are none outside the library.
    pub ends: Vec<Id>,
    /// Those, and the modules and imports on the way.
    pub steps: Vec<Id>,
}

impl Outline {
    pub fn resolve(&self, module: Id, path: &[String]) -> Route {
        let mut route = Route::default();
        route.ends = self.follow(module, path, &mut route.steps, None);
        route
    }

    /// What `id` stands for: itself, unless it is an import.
    pub fn meaning(&self, id: Id) -> Route {
        let mut route = Route::default();
        route.ends = self.enter(id, &mut route.steps);
        route
    }

    /// `import` is the one whose path this is, and which `use name;` would otherwise find again.
    fn follow(
        &self,
        module: Id,
        path: &[String],
        steps: &mut Vec<Id>,
        import: Option<Id>,
    ) -> Vec<Id> {
        let Some((first, rest)) = path.split_first() else { return vec![module] };
        let found = match &first[..] {
            "crate" => vec![ROOT],
            "self" => vec![module],
            "super" => vec![self[module].parent],
            _ => {
                let named = self[module].children.iter().filter(|&&id| {
                    // `use name::name;` imports a function, which a longer path does not go through.
                    let shadows = |path: &[String]| path[0] == *first && !rest.is_empty();
                    self[id].name.as_ref() == Some(first)
                        && Some(id) != import
                        && !matches!(&self[id].kind, Kind::Import { path } if shadows(path))
                });
                named.flat_map(|&id| self.enter(id, steps)).collect()
            }
        };
        let onward = |id: Id| match self[id].kind {
            Kind::Module => self.follow(id, rest, steps, import),
            _ => vec![id],
        };
        found.into_iter().flat_map(onward).collect()
    }

    fn enter(&self, id: Id, steps: &mut Vec<Id>) -> Vec<Id> {
        steps.push(id);
        match &self[id].kind {
            Kind::Import { path } => self.follow(self[id].parent, path, steps, Some(id)),
            _ => vec![id],
        }
    }
}
