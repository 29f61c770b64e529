//! Turns snarkjs's three files into the plain forms of include/dodeca.h. The library then checks
//! the points.

use std::fmt::{self, Display};

use serde::de::{Deserialize, Deserializer, Error as _, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Error, Input, Part, input::decimal};
use crate::Error as Cause;

const MOST_INPUTS: usize = 100_000;
const MOST_MEMBERS: usize = 64;

/// Of a coordinate on bls12_381. One on alt_bn128 leaves the first 16 zero.
const WIDE: usize = 48;
type Number = [u8; WIDE];

/// An error that does not yet know its part.
struct Fault(Cause, String);

fn fault(cause: Cause, place: impl Display, what: impl Display) -> Fault {
    Fault(cause, format!("{place}: {what}"))
}

fn reading<T>(part: Part, read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Error> {
    read().map_err(|Fault(cause, message)| Error::new(cause, part, message))
}

pub fn key(text: &str) -> Result<Vec<u8>, Error> {
    const POINTS: [&str; 5] = ["vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2", "IC"];
    reading(Part::Key, || {
        let object = Object::parse(text, &POINTS, &["nPublic", "vk_alphabeta_12"])?;
        let mut points = Points::default();
        for (name, degree) in POINTS.into_iter().zip([1, 2, 2, 2]) {
            points.push(name, object.needed(name)?, degree)?;
        }
        let before_ic = points.0.len();
        let ic = list("IC", object.needed("IC")?.get(), 3 * (MOST_INPUTS + 1))?;
        let input_count = (ic.len() as i64 - 1).to_string();
        if object.label("nPublic").is_some_and(|stated| stated != input_count) {
            let what = format!("it is not one less than the {} points of IC", ic.len());
            return Err(fault(Cause::Inconsistent, "nPublic", what));
        }
        for (k, point) in ic.iter().enumerate() {
            points.push(&format!("IC[{k}]"), point, 1)?;
        }
        let (curve, size) = object.curve(&points)?;
        let (name, numbers) = (format!("{curve:\0<16}"), points.bytes(curve, size)?);
        let (head, tail) = numbers.split_at(before_ic * size);
        let (count, no_commitments) = ((ic.len() as u32).to_be_bytes(), [0; 4]);
        Ok([name.as_bytes(), head, &count, tail, &no_commitments].concat())
    })
}

pub fn proof(text: &str, of_key: &str) -> Result<Vec<u8>, Error> {
    const POINTS: [&str; 3] = ["pi_a", "pi_b", "pi_c"];
    reading(Part::Proof, || {
        let (object, mut points) = (Object::parse(text, &POINTS, &[])?, Points::default());
        for (name, degree) in POINTS.into_iter().zip([1, 2, 1]) {
            points.push(name, object.needed(name)?, degree)?;
        }
        let (curve, size) = object.curve(&points)?;
        if curve != of_key {
            let what = format!("this is a proof on another curve, {curve}, and not on {of_key}");
            return Err(Fault(Cause::OtherCurve, what));
        }
        // After a selector, the numbers are read in no other format.
        Ok([vec![0; 4], points.bytes(curve, size)?].concat())
    })
}

pub fn inputs(text: &str) -> Result<Vec<Input>, Error> {
    reading(Part::Inputs, || {
        // rapidsnark writes null for no inputs.
        let values = if text == "null" { vec![] } else { list("public", text, MOST_INPUTS)? };
        let input =
            |(k, x)| unquoted(x).parse().map_err(|why| bad_number(why, format!("public[{k}]")));
        values.into_iter().enumerate().map(input).collect()
    })
}

/// A list, which is parsed only if it and those within it have at most so many items in all.
fn list<'a>(place: &str, text: &'a str, most: usize) -> Result<Vec<&'a RawValue>, Fault> {
    if text.bytes().filter(|&x| x == b',').count() >= most {
        return Err(fault(Cause::Limit, place, format!("a key has at most {MOST_INPUTS} inputs")));
    }
    if !text.starts_with('[') {
        return Err(fault(Cause::Syntax, place, "expected a list"));
    }
    serde_json::from_str(text).map_err(|error| fault(Cause::Syntax, place, error))
}

/// A number or a label as it was written, with or without quotes.
fn unquoted(value: &RawValue) -> &str {
    let text = value.get();
    text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
}

fn bad_number(cause: Cause, place: impl Display) -> Fault {
    match cause {
        Cause::Syntax => fault(cause, place, "expected a number in decimal digits alone"),
        _ => fault(cause, place, cause),
    }
}

/// The members of a key or a proof.
struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    /// Any other member is refused: it could be a commitment, or a proof beside its maker's key.
    fn parse(text: &'a str, points: &[&str], others: &[&str]) -> Result<Self, Fault> {
        if !text.starts_with('{') {
            return Err(Fault(Cause::Syntax, "expected an object".into()));
        }
        let object: Self =
            serde_json::from_str(text).map_err(|error| Fault(Cause::Syntax, error.to_string()))?;
        if let Some(name) = object.label("protocol").filter(|x| !["groth16", "groth"].contains(x)) {
            return Err(fault(
                Cause::Unrecognized,
                "protocol",
                format!("{name:.40} is not groth16"),
            ));
        }
        let known = [points, others, &["protocol", "curve"]].concat();
        if let Some((name, _)) = object.0.iter().find(|(name, _)| !known.contains(&&**name)) {
            let what = format!("snarkjs writes no such member here, only {}", known.join(", "));
            return Err(fault(
                Cause::Unrecognized,
                format!("{:.40}", name.escape_debug().to_string()),
                what,
            ));
        }
        Ok(object)
    }

    fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|member| member.0 == name).map(|member| member.1)
    }

    fn label(&self, name: &str) -> Option<&'a str> {
        self.get(name).map(unquoted)
    }

    fn needed(&self, name: &str) -> Result<&'a RawValue, Fault> {
        self.get(name).ok_or_else(|| fault(Cause::Syntax, name, "it is missing"))
    }

    /// Its name, and the bytes of a coordinate. Without a label, the size of the numbers tells.
    fn curve(&self, points: &Points) -> Result<(&'static str, usize), Fault> {
        match self.label("curve") {
            Some("bn128" | "bn254" | "alt_bn128") => Ok(("alt_bn128", 32)),
            None if points.fit(32) => Ok(("alt_bn128", 32)),
            Some("bls12381" | "bls12_381") | None => Ok(("bls12_381", WIDE)),
            Some(other) => {
                let what = format!("{other:.40} is neither bn128 nor bls12381");
                Err(fault(Cause::OtherCurve, "curve", what))
            }
        }
    }
}

/// serde_json's own maps would keep the last of two members with one name.
impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, value)) = map.next_entry::<String, _>()? {
            if self.get(&name).is_some() {
                return Err(M::Error::custom(format!("the member {name:.40} is there twice")));
            }
            if self.0.len() == MOST_MEMBERS {
                return Err(M::Error::custom("the object has too many members"));
            }
            self.0.push((name, value));
        }
        Ok(self)
    }
}

/// Affine coordinates, in the library's order.
#[derive(Default)]
struct Points(Vec<Number>);

impl Points {
    /// Takes [x, y, 1], or [0, 1, 0] for infinity. In degree 2 each is a pair, real part first.
    fn push(&mut self, place: &str, point: &RawValue, degree: usize) -> Result<(), Fault> {
        let written = match degree {
            1 => serde_json::from_str::<[&RawValue; 3]>(point.get()).map(Vec::from),
            _ => serde_json::from_str::<[[&RawValue; 2]; 3]>(point.get()).map(|xyz| {
                xyz.into_iter().flat_map(|[real, imaginary]| [imaginary, real]).collect()
            }),
        };
        let shape = ["expected [x, y, z]", "expected [x, y, z], each a pair"][degree - 1];
        let numbers = written
            .map_err(|_| fault(Cause::Syntax, place, shape))?
            .into_iter()
            .map(|x| decimal(unquoted(x), Cause::Range).map_err(|cause| bad_number(cause, place)))
            .collect::<Result<Vec<Number>, _>>()?;

        let is = |k: usize, small: u8| {
            let bytes = numbers[k * degree..][..degree].as_flattened();
            bytes.split_last().is_some_and(|(&last, rest)| last == small && is_zero(rest))
        };
        if is(0, 0) && is(1, 1) && is(2, 0) {
            self.0.resize(self.0.len() + 2 * degree, [0; WIDE]);
        } else if !is(2, 1) {
            return Err(fault(Cause::Syntax, place, "z is not 1"));
        } else if is(0, 0) && is(1, 0) {
            // The library would take these zeros for infinity.
            return Err(fault(Cause::NotOnCurve, place, Cause::NotOnCurve));
        } else {
            self.0.extend(&numbers[..2 * degree]);
        }
        Ok(())
    }

    fn fit(&self, size: usize) -> bool {
        self.0.iter().all(|x| is_zero(&x[..WIDE - size]))
    }

    fn bytes(&self, curve: &str, size: usize) -> Result<Vec<u8>, Fault> {
        if !self.fit(size) {
            return Err(Fault(Cause::Range, format!("a coordinate is not below the p of {curve}")));
        }
        Ok(self.0.iter().flat_map(|x| &x[WIDE - size..]).copied().collect())
    }
}

fn is_zero(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}
