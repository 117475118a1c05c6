//! Finding repeats in a text, as Go's default level of compression does.

const WINDOW: usize = 1 << 15;
const SHORTEST: usize = 4;
const LONGEST: usize = 258;
const HASH_BITS: u32 = 17;
/// How many earlier places are tried.
const TRIES: usize = 128;
/// A repeat this long ends the search.
const LONG_ENOUGH: usize = 128;
/// A repeat this long is taken without looking for a better one a byte later.
const TAKEN_AT_ONCE: usize = 16;
/// The shortest repeats are not worth reaching back further than this.
const NEAR: usize = 4096;

#[derive(Clone, Copy)]
pub enum Token {
    Literal(u8),
    Repeat { length: usize, distance: usize },
}

impl Token {
    pub fn length(self) -> usize {
        if let Token::Repeat { length, .. } = self { length } else { 1 }
    }
}

pub fn tokens(text: &[u8]) -> Vec<Token> {
    let mut index = Index { text, latest: vec![0; 1 << HASH_BITS], earlier: Vec::new() };
    let (mut tokens, mut at) = (Vec::new(), 0);
    let mut found = None;
    while let Some(&byte) = text.get(at) {
        let here: Token = found.take().or_else(|| index.longest(at, SHORTEST - 1)).unwrap_or(Token::Literal(byte));
        if (SHORTEST..TAKEN_AT_ONCE).contains(&here.length()) && text.len() - (at + 1) > here.length() {
            found = index.longest(at + 1, here.length());
        }
        let token = if found.is_some() { Token::Literal(byte) } else { here };
        tokens.push(token);
        at += token.length();
    }
    tokens
}

/// Chains together the places whose next four bytes hash alike. Places count from 1, so that 0 can end a chain.
struct Index<'a> {
    text: &'a [u8],
    latest: Vec<u32>,
    earlier: Vec<u32>,
}

impl Index<'_> {
    fn extend_through(&mut self, at: usize) -> Option<()> {
        for place in self.earlier.len()..=at {
            let hash = u32::from_be_bytes(*self.text[place..].first_chunk()?).wrapping_mul(0x1e35_a7bd);
            let latest = &mut self.latest[(hash >> (32 - HASH_BITS)) as usize];
            self.earlier.push(std::mem::replace(latest, place as u32 + 1));
        }
        Some(())
    }

    /// The best repeat that starts here, if it is longer than `to_beat`.
    fn longest(&mut self, at: usize, to_beat: usize) -> Option<Token> {
        self.extend_through(at)?;
        let ahead = &self.text[at..self.text.len().min(at + LONGEST)];
        let before = |place: &usize| (self.earlier[*place] as usize).checked_sub(1);
        let places = std::iter::successors(before(&at), before).take_while(|place| at - place <= WINDOW);
        let (mut best, mut distance) = (SHORTEST - 1, 0);
        for place in places.take(TRIES).filter(|_| ahead.len() >= SHORTEST) {
            if self.text[place + best] != ahead[best] {
                continue;
            }
            let length = ahead.iter().zip(&self.text[place..]).take_while(|(a, b)| a == b).count();
            if length > best && (length > SHORTEST || at - place <= NEAR) {
                (best, distance) = (length, at - place);
                if length >= LONG_ENOUGH.min(ahead.len()) {
                    break;
                }
            }
        }
        (best > to_beat).then_some(Token::Repeat { length: best, distance })
    }
}
