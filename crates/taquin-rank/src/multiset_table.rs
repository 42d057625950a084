//! Lexicographic ranks of the permutations of a multiset, by one lookup for each place.
//!
//! The permutations that come before a word are those that agree with it up to some place, and have a lesser
//! symbol there. How many depends only on that symbol and on the items that are left, so a table has them all.

/// The table has an entry for each symbol and each part of the multiset.
const MOST_ENTRIES: usize = 1 << 22;

/// The permutations of a multiset whose items may each be written in several ways, such as twisted pieces.
///
/// ```
/// use taquin_rank::MultisetTable;
///
/// // Two items of the kind 0, and one of the kind 1, for which the symbols 1 and 2 both stand.
/// let ranking = MultisetTable::new(&[2, 1], &[0, 1, 1]).unwrap();
/// assert_eq!((ranking.count(), ranking.rank([0, 2, 0])), (6, 3));
/// ranking.unrank([3], |_, place, symbol| assert_eq!(symbol, [0, 2, 0][place]));
/// ```
#[derive(Clone, Debug)]
pub struct MultisetTable {
    /// A row for each part of the multiset, the whole last: for each symbol, the words that begin with less.
    before: Vec<u64>,
    symbols: usize,
    /// For each symbol, how far back the row without its item is.
    strides: [u32; 256],
    len: usize,
    count: u64,
}

impl MultisetTable {
    /// For `counts[kind]` items of each kind, and up to 256 symbols that stand for these `kinds`. `None` if the
    /// words are more than 2^64 or their table more than 32 MiB, or if a symbol's kind has no count.
    pub fn new(counts: &[usize], kinds: &[usize]) -> Option<Self> {
        let symbols = Some(kinds.len()).filter(|symbols| (1..=256).contains(symbols))?;
        // A part is numbered with a digit for each kind: how many of it there are.
        let mut weights = Vec::new();
        let mut parts = 1usize;
        for count in counts {
            weights.push(parts);
            parts = parts
                .checked_mul(count.checked_add(1)?)
                .filter(|&it| it <= MOST_ENTRIES / symbols)?;
        }
        let mut strides = [0; 256];
        for (stride, &kind) in strides.iter_mut().zip(kinds) {
            *stride = (weights.get(kind)? * symbols) as u32;
        }
        let (mut before, mut words) = (vec![0; symbols], vec![1u64]);
        for part in 1..parts {
            let mut sum = 0u64;
            for &kind in kinds {
                before.push(sum);
                if !(part / weights[kind]).is_multiple_of(counts[kind] + 1) {
                    sum = sum.checked_add(words[part - weights[kind]])?;
                }
            }
            words.push(sum);
        }
        Some(Self { before, symbols, strides, len: counts.iter().sum(), count: words[parts - 1] })
    }

    /// The number of words.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The rank of `word`. That it is a permutation of the multiset is not checked; another word may panic.
    #[inline]
    pub fn rank(&self, word: impl IntoIterator<Item = u8>) -> u64 {
        let (mut rank, mut row) = (0, self.before.len() - self.symbols);
        for symbol in word.into_iter().map(usize::from) {
            rank += self.before[row + symbol];
            row -= self.strides[symbol] as usize;
        }
        rank
    }

    /// Visits each place of the word of each of `ranks`, with the word's number, the place and the symbol. A
    /// rank that is not below the count may panic.
    #[inline]
    pub fn unrank(
        &self,
        ranks: impl IntoIterator<Item = u64>,
        mut visit: impl FnMut(usize, usize, u8),
    ) {
        let whole = self.before.len() - self.symbols;
        let mut words = Vec::from_iter(ranks.into_iter().map(|rank| (rank, whole)));
        // Each place waits for the one before, so the words take turns.
        for place in 0..self.len {
            for (word, (rank, row)) in words.iter_mut().enumerate() {
                let before = &self.before[*row..*row + self.symbols];
                let symbol = before[1..].partition_point(|words| words <= rank);
                *rank -= before[symbol];
                *row -= self.strides[symbol] as usize;
                visit(word, place, symbol as u8);
            }
        }
    }
}
