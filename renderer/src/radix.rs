//! A stable sort by 32-bit keys, in linear time.

const DIGIT_BITS: usize = 11;
const DIGITS: usize = 32_usize.div_ceil(DIGIT_BITS);
/// Up to here, clearing the tallies costs more than comparing, and the standard sort does not allocate.
const FEW: usize = 256;

/// A key in the high half, and what it belongs to in the low half.
#[derive(Clone, Copy, Default)]
pub struct Keyed(u64);

impl Keyed {
    pub fn new(key: u32, index: u32) -> Self {
        Self(u64::from(key) << 32 | u64::from(index))
    }

    pub fn index(self) -> usize {
        self.0 as u32 as usize
    }

    pub fn key(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn digit(self, place: usize) -> usize {
        self.key() as usize >> (place * DIGIT_BITS) & ((1 << DIGIT_BITS) - 1)
    }
}

/// A key that puts greater values first.
pub fn descending(value: f32) -> u32 {
    // Adding 0 turns -0 into 0. A negative float's bits already grow as it falls.
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 1 { bits } else { !bits ^ 1 << 31 }
}

pub fn sort(entries: &mut Vec<Keyed>, scratch: &mut Vec<Keyed>) {
    if entries.len() <= FEW {
        return entries.sort_by_key(|entry| entry.key());
    }
    let mut tallies = [[0_u32; 1 << DIGIT_BITS]; DIGITS];
    for entry in entries.iter() {
        (0..DIGITS).for_each(|place| tallies[place][entry.digit(place)] += 1);
    }
    scratch.resize(entries.len(), Keyed::default());
    for (place, starts) in tallies.iter_mut().enumerate() {
        if starts[entries[0].digit(place)] as usize == entries.len() {
            continue;
        }
        starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
        for &entry in entries.iter() {
            let next = &mut starts[entry.digit(place)];
            scratch[*next as usize] = entry;
            *next += 1;
        }
        std::mem::swap(entries, scratch);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorts_floats_from_far_to_near_and_keeps_ties_in_order() {
        for count in [10, 5000] {
            let depth = |i: usize| (i * 7919 % 101) as f32 * 0.37 - 20.0;
            let mut entries: Vec<_> =
                (0..count).map(|i| Keyed::new(descending(depth(i)), i as u32)).collect();
            sort(&mut entries, &mut vec![]);
            let mut expected: Vec<_> = (0..count).collect();
            expected.sort_by(|&a, &b| depth(b).total_cmp(&depth(a)));
            assert!(entries.iter().map(|entry| entry.index()).eq(expected));
        }
        assert_eq!(descending(-0.0), descending(0.0));
    }
}
