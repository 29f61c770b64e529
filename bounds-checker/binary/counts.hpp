// Public words that grow with the length of a list: counters, and pointers into it.
//
// A list has so many items, and any number of rounds more. Of those rounds t are done and r are
// left. A counted word is `bits` + done·t + left·r, for all t and r below 2³². Sums, multiples and
// comparisons keep that form. To every other rule such a word is a secret.
#pragma once

#include <functional>

#include "binary/word.hpp"

namespace dodeca::binary {

struct Growth {
    i64 done = 0, left = 0;

    bool operator==(const Growth&) const = default;
};

/// A known word if it does not grow, and a secret one if it grows too fast.
Word counted(u64 value, Growth growth);

inline bool is_count(const Word& x) { return x.is_counted() || x.is_known(); }
inline bool are_counts(const Word& a, const Word& b) { return is_count(a) && is_count(b); }

// These take counted or known words.

Growth growth_of(const Word& x);
/// a + factor·b.
Word sum_of_counts(const Word& a, i64 factor, const Word& b);

/// For all t and r. It `varies` too for a word that may pass ±2⁶¹, or is no count.
enum class Sign : std::uint8_t { negative, zero, positive, zero_or_more, varies };
Sign sign_of(const Word& x);

/// While it lives, `see` gets the result of each sum of counts that may set the flags. The
/// instruction has then changed nothing yet.
class Watcher {
   public:
    explicit Watcher(std::function<void(const Word&)> see);
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    ~Watcher();
};
void show_to_watcher(const Word& sum);

}  // namespace dodeca::binary
