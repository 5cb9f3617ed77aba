//! Whatever `tabiya.lock` holds, it costs only analysis.

#![no_main]

use tabiya::Project;

const LESSON: &str = "```puzzle
fen: 2q3k1/8/8/3N4/6P1/7K/7P/8 w - - 0 1
solution: 1. Ne7+ Kf7 2. Nxc8
```
```game
1. e4! e5? 2. Nf3 +-
```";

libfuzzer_sys::fuzz_target!(|text: &str| {
    // No fuzzer would guess a checksum, so a line that ends in `|` is given the right one.
    let signed = |line: &str| match line.strip_suffix(" |") {
        Some(answer) => {
            let mut crc = flate2::Crc::new();
            crc.update(answer.as_bytes());
            format!("{line} {:08x}\n", crc.sum())
        }
        None => format!("{line}\n"),
    };
    let lock: String = text.lines().map(signed).collect();
    let report = Project::in_memory().with_text("content/index.md", LESSON).with_text("tabiya.lock", lock).check();
    assert!(!report.has_errors());
});
