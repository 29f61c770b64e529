//! A differential fuzzer: dodeca against revm's own precompiles. `make fuzz-precompiles` sets
//! DODECA_FUZZ_SECONDS and DODECA_FUZZ_SEED. The seed fixes the calls and their order.

use std::{
    collections::BTreeMap,
    env,
    time::{Duration, Instant},
};

use revm_precompile::{PrecompileOutput, PrecompileStatus};

use crate::{
    calls::{ADDRESSES, Calls},
    revm::run_both,
};

/// However slow the machine, each address gets so many calls, and so every verdict.
const LEAST_ROUNDS: usize = 300;

fn setting(name: &str, default: u64) -> u64 {
    let parse = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} is no whole number"));
    env::var(name).map_or(default, parse)
}

fn verdict(output: &PrecompileOutput) -> String {
    match &output.status {
        PrecompileStatus::Halt(halt) => format!("{halt:?}"),
        _ if output.bytes.iter().all(|&byte| byte == 0) => "zeros".into(),
        _ => "a value".into(),
    }
}

/// How many verdicts revm has at an address. Only special elements are mapped to infinity, in G1.
fn verdicts_at(address: u32) -> usize {
    match address {
        6 | 7 | 0x0a | 0x11 => 4,
        8 | 0x10 => 5,
        0x0b | 0x0d => 6,
        0x0c | 0x0e => 7,
        _ => 9,
    }
}

#[test]
fn precompiles() {
    let (seconds, seed) = (setting("DODECA_FUZZ_SECONDS", 0), setting("DODECA_FUZZ_SEED", 0));
    let (start, mut calls, mut rounds) = (Instant::now(), Calls::new(seed), 0);
    println!("Fuzzing from the seed {seed}.");
    let mut tallies = ADDRESSES.map(|address| (address, BTreeMap::<String, u64>::new()));
    while rounds < LEAST_ROUNDS || start.elapsed() < Duration::from_secs(seconds) {
        for (address, tally) in &mut tallies {
            *tally.entry(verdict(&run_both(*address, &calls.next(*address)))).or_default() += 1;
        }
        rounds += 1;
    }
    println!("{} calls gave no difference.", rounds * ADDRESSES.len());
    for (address, tally) in &tallies {
        println!("{address:#04x} {tally:?}");
    }
    for (address, tally) in tallies {
        assert_eq!(tally.len(), verdicts_at(address), "the verdicts at {address:#04x}");
    }
}
