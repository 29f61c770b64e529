//! The Rust peers' side of compare.py, which describes what a worker does.

mod arkworks;
mod blst;
mod signatures;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

/// A subject's calls are numbered from 0 to below this, and the number chooses the input.
const INPUTS: usize = 4096;

struct Subject {
    /// How many items share the time of a call.
    items: usize,
    run: Box<dyn FnMut(usize)>,
}

fn each_of<T>(items: usize, mut run: impl FnMut(usize) -> T + 'static) -> Subject {
    let run = Box::new(move |input| drop(black_box(run(black_box(input)))));
    Subject { items, run }
}

fn single<T>(run: impl FnMut(usize) -> T + 'static) -> Subject {
    each_of(1, run)
}

fn main() {
    let mut subjects = BTreeMap::new();
    for (prefix, list) in [
        ("arkworks;alt_bn128", arkworks::subjects()),
        ("blst;bls12_381", blst::subjects()),
        ("blst;bls12_381", signatures::subjects()),
    ] {
        for (operation, subject) in list {
            subjects.insert(format!("{prefix};{operation}"), subject);
        }
    }
    println!("{}", Vec::from_iter(subjects.keys().cloned()).join("\t"));

    let mut inputs = (0..INPUTS).cycle();
    for request in std::io::stdin().lines() {
        let name = request.expect("a request");
        let subject = subjects.get_mut(&name).expect("a known subject");
        let calls = if subject.items > 1 { 2 } else { 8 };
        let times = inputs.by_ref().take(calls).map(|input| {
            let start = Instant::now();
            (subject.run)(input);
            (start.elapsed().as_nanos() / subject.items as u128).to_string()
        });
        println!("{}", Vec::from_iter(times).join("\t"));
    }
}
