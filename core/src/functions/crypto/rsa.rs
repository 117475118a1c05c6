//! RSA decryption with PKCS #1 v1.5 padding. It takes two numbers from the key, which a whole RSA crate would not repay.

use num_bigint::BigUint;

use crate::diagnostic::Diagnostic;
use crate::functions::call::as_failed_call;
use crate::functions::encoding::{BASE64_TEXT, from_base64, lossy};
use crate::functions::{Answer, Call};
use crate::profile::{Rules, rules};
use crate::work;

/// A real key is too long to show.
pub const EXAMPLE: &str = r#"try(rsadecrypt(filebase64("secret.bin"), file("key.pem")), "no key")"#;

const MOST_BITS: u64 = 16_384;

struct Key {
    modulus: BigUint,
    exponent: BigUint,
}

pub fn decrypt(call: &Call) -> Answer {
    let unreadable = |problem| if call.has(&rules::RSADECRYPT_KEY_FORMATS) { problem } else { as_failed_call(problem) };
    let ciphertext = from_base64(call.string(0)).ok_or_else(|| unreadable(call.must_be(BASE64_TEXT, 0)))?;
    let key = read_key(call.string(1), call.rules)
        .ok_or_else(|| unreadable(call.bad_argument(1, "must be a private RSA key in PEM form, with no passphrase")))?;
    let bits = key.modulus.bits().max(key.exponent.bits());
    if bits > MOST_BITS {
        return Err(Diagnostic::limit(format!("An RSA key may have at most {MOST_BITS} bits.")));
    }
    work::spend((bits / 128).pow(3))?;
    let text =
        key.decrypt(&ciphertext).ok_or_else(|| call.fail("was given a ciphertext that this key does not open"))?;
    Ok(lossy(&text).into())
}

impl Key {
    fn decrypt(&self, ciphertext: &[u8]) -> Option<Vec<u8>> {
        let number = Some(BigUint::from_bytes_be(ciphertext)).filter(|number| *number < self.modulus)?;
        // The padding starts with a zero byte, which a number does not keep.
        let padded = number.modpow(&self.exponent, &self.modulus).to_bytes_be();
        let end = padded.iter().position(|byte| *byte == 0)?;
        let is_padded = padded.len() as u64 + 1 == self.modulus.bits().div_ceil(8) && padded[0] == 2 && end > 8;
        is_padded.then(|| padded[end + 1..].to_vec())
    }
}

fn read_key(pem: &str, rules: &Rules) -> Option<Key> {
    let mut lines = pem.lines().map(str::trim_end);
    let label = lines.find_map(|line| line.strip_prefix("-----BEGIN ")?.strip_suffix("-----"))?;
    let lines: Vec<&str> = lines.collect();
    let end = lines.iter().position(|line| *line == format!("-----END {label}-----"))?;
    let bytes = from_base64(&lines[..end].concat().replace([' ', '\t'], ""))?;
    match label {
        "RSA PRIVATE KEY" => pkcs1(&bytes),
        _ if !rules.has(&rules::RSADECRYPT_KEY_FORMATS) => pkcs1(&bytes),
        "PRIVATE KEY" => pkcs1(der_sequence(&bytes)?.get(2)?),
        "OPENSSH PRIVATE KEY" => openssh(&bytes),
        _ => None,
    }
}

fn key(modulus: &[u8], exponent: &[u8]) -> Key {
    Key { modulus: BigUint::from_bytes_be(modulus), exponent: BigUint::from_bytes_be(exponent) }
}

fn pkcs1(der: &[u8]) -> Option<Key> {
    let [_version, modulus, _public, private, _, _, ..] = der_sequence(der)?[..] else { return None };
    Some(key(modulus, private))
}

/// The contents of each item in a DER sequence.
fn der_sequence(mut der: &[u8]) -> Option<Vec<&[u8]>> {
    let mut items = der_item(&mut der)?;
    Some(std::iter::from_fn(|| der_item(&mut items)).collect())
}

fn der_item<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = match *rest.split_off(..2)? {
        [_tag, short @ ..=0x7f] => short.into(),
        [_tag, long @ 0x81..=0x83] => big_endian(rest.split_off(..usize::from(long - 0x80))?),
        _ => return None,
    };
    rest.split_off(..length)
}

fn openssh(bytes: &[u8]) -> Option<Key> {
    let mut rest = bytes.strip_prefix(b"openssh-key-v1\0")?;
    let [b"none", _derivation, _options] = ssh_fields(&mut rest)? else { return None };
    let [_public, private] = ssh_fields(&mut rest.get(4..)?)?;
    let [b"ssh-rsa", modulus, _public, private] = ssh_fields(&mut private.get(8..)?)? else { return None };
    Some(key(modulus, private))
}

/// Each has its length before it.
fn ssh_fields<'a, const N: usize>(rest: &mut &'a [u8]) -> Option<[&'a [u8]; N]> {
    let field = |_| rest.split_off(..4).map(big_endian).and_then(|length| rest.split_off(..length));
    (0..N).map(field).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, byte| number << 8 | usize::from(*byte))
}
