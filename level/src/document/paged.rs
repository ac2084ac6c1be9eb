//! A sorted map whose copies share memory, and so can be compared by pointer.

use std::sync::Arc;

const PAGE_SIZE: usize = 128;

/// Never empty.
type Page<K, V> = Arc<Vec<(K, V)>>;

/// A sorted map in pages. Changing a copy duplicates one page and the list of pages.
#[derive(Clone, Debug)]
pub(crate) struct Paged<K, V> {
    pages: Arc<Vec<Page<K, V>>>,
    len: usize,
}

impl<K, V> Default for Paged<K, V> {
    fn default() -> Self {
        Self {
            pages: Arc::default(),
            len: 0,
        }
    }
}

impl<K: Ord + Copy, V: Clone> Paged<K, V> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pages, &other.pages)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &(K, V)> {
        self.pages.iter().flat_map(|page| page.iter())
    }

    pub fn get(&self, key: K) -> Option<&V> {
        let (page, index) = self.find(key);
        Some(&self.pages.get(page)?[index.ok()?].1)
    }

    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        let (page, index) = self.find(key);
        let index = index.ok()?;
        Some(&mut self.page_mut(page)[index].1)
    }

    /// The entries whose key is `key` or greater.
    pub fn starting_at(&self, key: K) -> impl Iterator<Item = &(K, V)> {
        let (page, Ok(index) | Err(index)) = self.find(key);
        let mut pages = self.pages[page..].iter();
        let first = pages.next().map_or(&[][..], |first| &first[index..]);
        first.iter().chain(pages.flat_map(|page| page.iter()))
    }

    /// The first entry whose key is `key` or greater.
    pub fn at_or_after(&self, key: K) -> Option<&(K, V)> {
        self.starting_at(key).next()
    }

    /// The last entry whose key is less than `key`.
    pub fn before(&self, key: K) -> Option<&(K, V)> {
        match self.find(key) {
            (page, Ok(0) | Err(0)) => self.pages[page.checked_sub(1)?].last(),
            (page, Ok(index) | Err(index)) => self.pages[page].get(index - 1),
        }
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.find(key) {
            (page, Ok(index)) => self.page_mut(page)[index].1 = value,
            (page, Err(index)) => {
                if self.pages.is_empty() {
                    self.pages = Arc::new(vec![Page::default()]);
                }
                self.len += 1;
                let entries = self.page_mut(page);
                entries.insert(index, (key, value));
                if entries.len() > PAGE_SIZE {
                    let upper_half = Arc::new(entries.split_off(PAGE_SIZE / 2));
                    Arc::make_mut(&mut self.pages).insert(page + 1, upper_half);
                }
            }
        }
    }

    pub fn remove(&mut self, key: K) -> Option<V> {
        let (page, index) = self.find(key);
        let index = index.ok()?;
        let (_, value) = self.page_mut(page).remove(index);
        if self.pages[page].is_empty() {
            Arc::make_mut(&mut self.pages).remove(page);
        }
        self.len -= 1;
        Some(value)
    }

    /// The keys, in order, that only one of the two has or whose values are not `same`.
    pub fn differences(&self, other: &Self, same: impl Fn(&V, &V) -> bool) -> Vec<K> {
        if self.is_same(other) {
            return Vec::new();
        }
        // A key that is in a shared page is there for both, so the rest can be walked side by side.
        let (mut keys, mut theirs) = (Vec::new(), other.unshared(self).peekable());
        for (key, ours) in self.unshared(other) {
            while let Some((gone, _)) = theirs.next_if(|(it, _)| it < key) {
                keys.push(*gone);
            }
            let twin = theirs.next_if(|(it, _)| it == key);
            if !twin.is_some_and(|(_, theirs)| same(ours, theirs)) {
                keys.push(*key);
            }
        }
        keys.extend(theirs.map(|(key, _)| *key));
        keys
    }

    /// The entries in pages that `other` does not have.
    fn unshared(&self, other: &Self) -> impl Iterator<Item = &(K, V)> {
        let has = |index, page| other.pages.get(index).is_some_and(|p| Arc::ptr_eq(p, page));
        let pages = self.pages.iter().enumerate();
        pages
            .filter(move |&(index, page)| !has(index, page) && !has(other.find(page[0].0).0, page))
            .flat_map(|(_, page)| page.iter())
    }

    /// The page where `key` belongs, and where in that page it is or would go.
    fn find(&self, key: K) -> (usize, Result<usize, usize>) {
        let page = self
            .pages
            .partition_point(|page| page[0].0 <= key)
            .saturating_sub(1);
        let search = |page: &Page<K, V>| page.binary_search_by_key(&key, |entry| entry.0);
        (page, self.pages.get(page).map_or(Err(0), search))
    }

    fn page_mut(&mut self, page: usize) -> &mut Vec<(K, V)> {
        Arc::make_mut(&mut Arc::make_mut(&mut self.pages)[page])
    }
}

/// The keys must be distinct.
impl<K: Ord + Copy, V> FromIterator<(K, V)> for Paged<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.sort_unstable_by_key(|entry| entry.0);
        let len = entries.len();
        let mut entries = entries.into_iter();
        let page = |_| Arc::new(entries.by_ref().take(PAGE_SIZE).collect());
        Self {
            pages: Arc::new((0..len.div_ceil(PAGE_SIZE)).map(page).collect()),
            len,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn behaves_as_a_sorted_map_and_finds_what_changed() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut paged, mut model) = (Paged::default(), BTreeMap::new());
        for round in 0..200 {
            let (old_paged, old_model) = (paged.clone(), model.clone());
            for _ in 0..random.usize(..60) {
                let key = random.u32(..900);
                if random.u32(..200) < round {
                    assert_eq!(paged.remove(key), model.remove(&key));
                } else {
                    paged.insert(key, round);
                    model.insert(key, round);
                }
                let pair = |(key, value): (&u32, &u32)| (*key, *value);
                assert_eq!(
                    paged.at_or_after(key).copied(),
                    model.range(key..).next().map(pair)
                );
                assert_eq!(
                    paged.before(key).copied(),
                    model.range(..key).next_back().map(pair)
                );
            }
            assert!(paged.iter().copied().eq(model.clone()));
            assert_eq!(paged.len(), model.len());
            let changed = (0..900).filter(|key| model.get(key) != old_model.get(key));
            assert_eq!(
                paged.differences(&old_paged, u32::eq),
                Vec::from_iter(changed)
            );
        }
    }
}
