//! Each ranking against a list made by brute force.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use taquin_rank::*;

fn arrangements(n: u16, k: usize) -> Vec<Vec<u16>> {
    (0..k).fold(vec![vec![]], |lists, _| {
        let longer = lists.iter().flat_map(|list| {
            (0..n).filter(|item| !list.contains(item)).map(|item| [&list[..], &[item]].concat())
        });
        longer.collect()
    })
}

fn slow_inversions(items: &[u16]) -> u64 {
    (0..items.len()).map(|i| items[..i].iter().filter(|&&a| a > items[i]).count() as u64).sum()
}

fn places(digits: &mut MultisetDigits, count: usize, digit: u64) -> u64 {
    let mut places = 0;
    digits.unrank(count, digit, |place| places |= 1 << place);
    places
}

macro_rules! assert_numbers_in_order {
    ($ranking:expr, $lists:expr) => {{
        let ranking = $ranking.unwrap();
        let lists: Vec<Vec<u16>> = $lists;
        assert_eq!(ranking.count(), lists.len() as u64);
        for (rank, list) in (0..).zip(&lists) {
            assert_eq!(ranking.rank(list), Ok(rank));
            assert_eq!(ranking.unrank(rank).unwrap()[..], list[..]);
        }
        assert_eq!(ranking.unrank(ranking.count()), Err(RankError::OutOfRange));
    }};
}

#[test]
fn ranks_follow_dictionary_order() {
    let small = (0..=7).flat_map(|n| (0..=n).map(move |k| (n, k)));
    for (n, k) in small.chain([(16, 3), (17, 3), (70, 2)]) {
        let mut all = arrangements(n as u16, k);
        assert_numbers_in_order!(Permutations::partial(n, k), all.clone());
        for (rank, list) in (0..).zip(&all).filter(|_| n <= 32) {
            assert_eq!(Permutations::rank_unchecked(n, list.iter().map(|&it| it as u8)), rank);
        }
        if n == k {
            let even = all.iter().filter(|list| slow_inversions(list).is_multiple_of(2));
            assert_numbers_in_order!(EvenPermutations::new(n), even.cloned().collect());
        }
        all.retain(|list| list.is_sorted());
        assert_numbers_in_order!(Subsets::new(n, k), all);
    }
}

#[test]
fn colexicographic_ranks_follow_the_order_of_masks() {
    let bits = |mask: u32| (0..25).filter(move |bit| mask >> bit & 1 == 1);
    for k in 0..=9 {
        let lists = ColexSubsets::new(16, k).unwrap();
        let masks = (0..1u32 << 16).filter(|mask| mask.count_ones() as usize == k);
        for (rank, mask) in (0..).zip(masks) {
            let mut items = vec![0; k];
            lists.unrank(rank, &mut items);
            assert!(items.iter().copied().eq(bits(mask)));
            assert_eq!(lists.rank(&items), rank);
            assert_eq!(MultisetDigits::new(16).rank(k, mask.into()), Some(rank));
            assert_eq!(places(&mut MultisetDigits::new(16), k, rank), mask.into());
        }
    }
    assert_eq!(ColexSubsets::new(68, 34), Err(RankError::Overflow));
    assert_eq!(ColexSubsets::new(70, 69).unwrap().rank(&Vec::from_iter(1..70)), 69);
}

#[test]
fn multiset_digits_are_a_bijection() {
    let mut seen = std::collections::HashSet::new();
    for rank in 0..64 * 1953 {
        let digits = [rank % 64, rank / 64];
        let [mut there, mut back] = [MultisetDigits::new(64); 2];
        let [one, two] = [places(&mut there, 1, digits[0]), places(&mut there, 2, digits[1])];
        assert!(one & two == 0 && seen.insert((one, two)));
        assert_eq!([back.rank(1, one), back.rank(2, two)], digits.map(Some));
    }
    assert_eq!(MultisetDigits::radix(63, 2), 1953);
    assert_eq!([1, 3].map(|count| MultisetDigits::new(4).rank(count, 0b101)), [None; 2]);
}

#[test]
fn myrvold_ruskey_is_a_bijection_with_the_identity_last() {
    let ranking = MyrvoldRuskey::new(6).unwrap();
    let mut ranks: Vec<_> = arrangements(6, 6).iter().map(|p| ranking.rank(p).unwrap()).collect();
    assert_eq!(ranks[0], 719);
    ranks.sort();
    assert!(ranks.into_iter().eq(0..720));
}

#[test]
fn overflow_and_bad_lists_are_errors() {
    assert_eq!(Permutations::new(20).unwrap().count(), 2_432_902_008_176_640_000);
    assert_eq!(Permutations::new(21), Err(RankError::Overflow));
    assert_eq!(Subsets::new(67, 33).unwrap().count(), 14_226_520_737_620_288_370);
    assert_eq!(Subsets::new(68, 34), Err(RankError::Overflow));
    assert_eq!(Subsets::new(3, 4), Err(RankError::TooFewItems));
    assert_eq!(EvenPermutations::new(3).unwrap().rank(&[0, 2, 1]), Err(RankError::Odd));
    for bad in [&[0, 1, 1][..], &[0, 1, 3], &[0, 1, 18], &[0, 1, 65535]] {
        assert_eq!(Permutations::new(3).unwrap().rank(bad), Err(RankError::NotMember));
        assert_eq!(MyrvoldRuskey::new(3).unwrap().rank(bad), Err(RankError::NotMember));
        assert_eq!(Subsets::new(3, 3).unwrap().rank(bad), Err(RankError::NotMember));
        assert_eq!(is_even(bad), Err(RankError::NotMember));
    }
    assert_eq!(Permutations::partial(30, 3).unwrap().rank(&[0, 0, 1]), Err(RankError::NotMember));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn long_permutations_round_trip(
        items in (1..=20u16).prop_flat_map(|n| Just(Vec::from_iter(0..n)).prop_shuffle())
    ) {
        let lexicographic = Permutations::new(items.len())?;
        prop_assert_eq!(&lexicographic.unrank(lexicographic.rank(&items)?)?[..], &items[..]);
        let swaps = MyrvoldRuskey::new(items.len())?;
        prop_assert_eq!(&swaps.unrank(swaps.rank(&items)?)?[..], &items[..]);
        prop_assert_eq!(inversions(&items), slow_inversions(&items));
        prop_assert_eq!(is_even(&items)?, slow_inversions(&items).is_multiple_of(2));
    }
}

#[test]
fn a_multiset_table_numbers_the_words_in_their_order() {
    // The symbols 1 and 3 are one item in two twists, and there is no item for 4.
    let (counts, kinds) = ([2, 2, 1, 0], [0, 1, 2, 1, 3]);
    let words = (0..5u32.pow(5))
        .map(|number| [4, 3, 2, 1, 0].map(|place| (number / 5u32.pow(place) % 5) as u8));
    let count =
        |word: &[u8; 5], kind| word.iter().filter(|&&it| kinds[usize::from(it)] == kind).count();
    let words =
        Vec::from_iter(words.filter(|word| [0, 1, 2, 3].map(|kind| count(word, kind)) == counts));
    let table = MultisetTable::new(&counts, &kinds).unwrap();
    assert_eq!([table.count(), words.len() as u64], [120; 2]);
    assert!(words.iter().map(|&word| table.rank(word)).eq(0..120));
    let mut unranked = vec![[9; 5]; 120];
    table.unrank(0..120, |word, place, symbol| unranked[word][place] = symbol);
    assert_eq!(unranked, words);
    assert!(MultisetTable::new(&[40, 40], &[0, 1]).is_none());
}
