//! Changes to a JSON tree that look as if whoever wrote the rest had made them.

use std::sync::Arc;

use super::json::{Item, Items, Json};

impl Json {
    pub fn string(text: &str) -> Self {
        Self::Text(serde_json::Value::from(text).to_string())
    }

    pub fn whole(number: f64) -> Self {
        Self::Text((number as i64).to_string())
    }

    /// Its items, unless it has no brackets.
    pub fn items_mut(&mut self) -> Option<&mut Items> {
        match self {
            Self::Text(_) => None,
            Self::List(items) | Self::Object(items) => Some(items),
        }
    }

    pub fn child_mut(&mut self, index: usize) -> Option<&mut Self> {
        Some(&mut Arc::make_mut(self.items_mut()?.all.get_mut(index)?).value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.child_mut(self.index_of(key)?)
    }

    /// Gives an object's `key` a value. A new key goes last.
    pub fn set(&mut self, key: &str, value: Self) {
        if let Some(old) = self.get_mut(key) {
            *old = value;
        } else if let Self::Object(members) = self {
            members.insert(members.all.len(), key, value);
        }
    }
}

impl Items {
    /// Adds an item at `index`, laid out like the others. In a list, `key` is empty.
    pub fn insert(&mut self, index: usize, key: &str, value: Json) {
        let label = self.all.last().map_or("\"\": ", |last| &last.label);
        let colon = label.rsplit('"').next().unwrap_or_default();
        let mut item = Item {
            before: self.separator(),
            label: match key {
                "" => String::new(),
                key => format!("\"{key}\"{colon}"),
            },
            key: key.to_owned(),
            value,
            after: String::new(),
        };
        if let Some(first) = self.all.first_mut().filter(|_| index == 0) {
            std::mem::swap(&mut item.before, &mut Arc::make_mut(first).before);
        }
        self.all.insert(index, Arc::new(item));
    }

    /// The white space stays where it is.
    pub fn put_first(&mut self, index: usize) {
        let mut carried = self.all[index].value.clone();
        for item in &mut self.all[..=index] {
            std::mem::swap(&mut carried, &mut Arc::make_mut(item).value);
        }
    }

    pub fn remove(&mut self, index: usize) {
        let gone = Arc::unwrap_or_clone(self.all.remove(index));
        if let Some(first) = self.all.first_mut().filter(|_| index == 0) {
            Arc::make_mut(first).before = gone.before;
        }
        if let Some(last) = self.all.last_mut().filter(|last| !last.after.is_empty()) {
            Arc::make_mut(last).after.clear();
        }
    }

    /// The white space that follows a comma.
    fn separator(&self) -> String {
        match &self.all[..] {
            [] => String::new(),
            [only] if only.before.is_empty() => {
                let is_spaced = only.label.ends_with(' ') || only.value.text().contains(": ");
                if is_spaced { " " } else { "" }.to_owned()
            }
            [.., last] => last.before.clone(),
        }
    }
}

/// How a file's lines are indented, going by the first key of its root.
pub(super) struct Indentation {
    line_end: String,
    step: String,
}

impl Indentation {
    pub fn of(root: &Json) -> Self {
        let before = root.items().first().map_or("\n    ", |item| &item.before);
        let (line_end, step) = match before.rsplit_once('\n') {
            Some((rest, step)) if rest.ends_with('\r') => ("\r\n", step),
            Some((_, step)) => ("\n", step),
            None => ("", ""),
        };
        Self {
            line_end: line_end.to_owned(),
            step: step.to_owned(),
        }
    }

    /// What brackets at `depth` hold, with an item to a line.
    pub fn items(&self, depth: usize, all: Vec<(&str, Json)>) -> Items {
        let line = |depth| format!("{}{}", self.line_end, self.step.repeat(depth));
        let mut items = Items {
            all: Vec::new(),
            closing: line(depth),
        };
        for (index, (key, value)) in all.into_iter().enumerate() {
            items.insert(index, key, value);
            Arc::make_mut(&mut items.all[index]).before = line(depth + 1);
        }
        items
    }
}
