//! The selected objects, and what their fields have in common.

use jumpline_level::edit::{MapEdit, ObjectFields};
use jumpline_level::level::{Level, ResolvedObject};

use super::Focus;
use crate::widgets::inputs::{Changed, Shared};
use crate::workspace::Workspace;

/// The selected objects, as they were when the frame began.
pub(super) struct Inspected<'a> {
    pub(super) level: &'a Level,
    pub(super) objects: Vec<&'a ResolvedObject>,
    /// The field that takes the keyboard in this frame.
    pub(super) focus: Option<Focus>,
}

impl<'a> Inspected<'a> {
    pub(super) fn shared<T: PartialEq + Default>(
        &self,
        value: impl Fn(&'a ResolvedObject) -> T,
    ) -> Shared<T> {
        Shared::of(self.objects.iter().copied().map(value))
    }

    pub(super) fn all(&self, test: impl Fn(&ResolvedObject) -> bool) -> bool {
        self.objects.iter().copied().all(test)
    }

    /// If a field was changed, changes every object by it.
    pub(super) fn set<T>(
        &self,
        workspace: &mut Workspace,
        label: &str,
        field: Changed<T>,
        change: impl Fn(&mut ObjectFields, &ResolvedObject, &T),
    ) {
        let Some((widget, value)) = field.get() else {
            return;
        };
        let edit = |object: &&ResolvedObject| {
            let mut fields = ObjectFields::default();
            change(&mut fields, object, &value);
            MapEdit::SetObject {
                object: object.key.into(),
                fields,
            }
        };
        workspace.adjust_map(&widget, label, self.objects.iter().map(edit));
    }
}
