//! The hash of what a passage says.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// For each byte of ASCII, what goes into the print, or 0. Some signs say something wherever they stand.
const KEPT: [u8; 256] = {
    let mut kept = [0; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        if byte.is_ascii_alphanumeric()
            || matches!(byte, b'<' | b'>' | b'=' | b'%' | b'$' | b'&' | b'+' | b'^')
        {
            kept[byte as usize] = byte.to_ascii_lowercase();
        }
        byte += 1;
    }
    kept
};

/// Whether it takes more than [`KEPT`] to judge a byte. A table, since a test of ranges would branch on each space.
const IS_RARE: [bool; 256] = {
    let mut is_rare = [false; 256];
    let mut byte = 0;
    while byte < is_rare.len() {
        is_rare[byte] = matches!(byte as u8, b'-' | b'.' | b'/' | b'_' | 0xc0..);
        byte += 1;
    }
    is_rare
};

/// Gathers what counts of a passage. One serves a whole file, so that its buffer is allocated once.
#[derive(Default)]
pub(super) struct Printer {
    buffer: Vec<u8>,
    length: usize,
}

impl Printer {
    pub(super) fn add(&mut self, text: &str) {
        // A letter's lower case can be half as long again.
        let room = self.length + 2 * text.len();
        if self.buffer.len() < room {
            self.buffer.resize(room, 0);
        }
        let (bytes, buffer) = (text.as_bytes(), &mut self.buffer[..]);
        let mut length = self.length;
        for (at, &byte) in bytes.iter().enumerate() {
            // Spaces come too irregularly for a branch, so every byte is written and most are kept.
            buffer[length] = KEPT[usize::from(byte)];
            length += usize::from(KEPT[usize::from(byte)] != 0);
            if IS_RARE[usize::from(byte)] {
                length += write_rare(text, at, &mut buffer[length..]);
            }
        }
        self.length = length;
    }

    /// The bytes so far.
    pub(super) fn weight(&self) -> usize {
        self.length
    }

    /// Ends the passage.
    pub(super) fn take_print(&mut self) -> u64 {
        FxBuildHasher.hash_one(&self.buffer[..std::mem::take(&mut self.length)])
    }
}

/// Keeps a letter beyond ASCII, and a sign inside a word, as in `1.5`, `user_id` and `src/app`. Returns its length.
fn write_rare(text: &str, at: usize, buffer: &mut [u8]) -> usize {
    let bytes = text.as_bytes();
    if !bytes[at].is_ascii() {
        let letter = text[at..].chars().next().and_then(letter);
        return letter.map_or(0, |letter| letter.encode_utf8(buffer).len());
    }
    buffer[0] = bytes[at];
    let sides = [at.wrapping_sub(1), at + 1];
    usize::from(
        sides
            .iter()
            .all(|&side| bytes.get(side).is_some_and(u8::is_ascii_alphanumeric)),
    )
}

/// A letter or a digit, in lower case and in its usual width.
pub(super) fn letter(character: char) -> Option<char> {
    const TO_FULL_WIDTH: u32 = 0xfee0;
    let plain = match character {
        '\0'..='\x7f' => {
            return Some(character.to_ascii_lowercase()).filter(char::is_ascii_alphanumeric);
        }
        'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='鿿' => return Some(character),
        '！'..='～' => char::from_u32(u32::from(character) - TO_FULL_WIDTH)?,
        other => other,
    };
    plain
        .to_lowercase()
        .next()
        .filter(|_| plain.is_alphanumeric())
}
