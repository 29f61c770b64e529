#include "rules/trace.hpp"

#include <bit>
#include <random>
#include <utility>
#include <vector>

#include "rules/ledger.hpp"

namespace dodeca::check {
namespace {

/// All bits of the secrets and masks clear, all set, and twice at random.
constexpr int runs = 4;

struct Trace {
    int run = 0;
    std::mt19937_64 random;            // NOLINT(cert-msc*): the proof must be repeatable.
    std::vector<std::uint64_t> words;  ///< of the first run
    std::size_t count = 0;
    std::optional<Calls> first_difference;
};

constinit thread_local Trace* current = nullptr;  // NOLINT(*-avoid-non-const-global-variables)

/// The standard library's code may report its comparisons too, so the trace is shut meanwhile.
template <class Body>
auto untraced(Body body) {
    Trace* const trace = std::exchange(current, nullptr);
    const auto result = body(*trace);
    current = trace;
    return result;
}

void note_both(std::uint64_t a, std::uint64_t b) {
    if (current == nullptr) return;
    note(a);
    note(b);
}

}  // namespace

void note(std::uint64_t word) {
    if (current == nullptr) return;
    untraced([word](Trace& trace) {
        if (trace.run == 0) trace.words.push_back(word);
        const bool is_same = trace.count < trace.words.size() && trace.words[trace.count] == word;
        if (!is_same && !trace.first_difference) trace.first_difference = current_calls();
        return ++trace.count;
    });
}

bool is_tracing() { return current != nullptr; }

std::uint64_t secret_word() {
    if (current == nullptr || current->run == 0) return 0;
    if (current->run == 1) return ~std::uint64_t{0};
    return untraced([](Trace& trace) { return trace.random(); });
}

std::uint64_t secret_mask(std::uint64_t bits) {
    if (current == nullptr) return bits;
    return 0 - secret_word() % 2;
}

void require_same_trace(void (*run)(const void*), const void* argument) {
    struct Pause {
        bool was_tracking = std::exchange(ledger.tracking, false);
        ~Pause() {
            current = nullptr;
            ledger.tracking = was_tracking;
        }
    } const pause;
    for (Trace trace; trace.run < runs; ++trace.run) {
        trace.count = 0;
        current = &trace;
        run(argument);
        current = nullptr;
        if (!trace.first_difference && trace.count == trace.words.size()) continue;
        Failure failure("a branch or a constant depends on the input", 0);
        failure.calls = trace.first_difference.value_or(Calls());
        throw Failure(failure);
    }
}

}  // namespace dodeca::check

// What -fsanitize-coverage=trace-cmp calls.
// NOLINTBEGIN(bugprone-reserved-identifier)
#define DODECA_TRACE(name, Operand) \
    void __sanitizer_cov_trace_##name(Operand a, Operand b) { dodeca::check::note_both(a, b); }
extern "C" {
DODECA_TRACE(cmp1, std::uint8_t)
DODECA_TRACE(cmp2, std::uint16_t)
DODECA_TRACE(cmp4, std::uint32_t)
DODECA_TRACE(cmp8, std::uint64_t)
DODECA_TRACE(const_cmp1, std::uint8_t)
DODECA_TRACE(const_cmp2, std::uint16_t)
DODECA_TRACE(const_cmp4, std::uint32_t)
DODECA_TRACE(const_cmp8, std::uint64_t)
void __sanitizer_cov_trace_cmpf(float a, float b) {
    dodeca::check::note_both(std::bit_cast<std::uint32_t>(a), std::bit_cast<std::uint32_t>(b));
}
void __sanitizer_cov_trace_cmpd(double a, double b) {
    dodeca::check::note_both(std::bit_cast<std::uint64_t>(a), std::bit_cast<std::uint64_t>(b));
}
void __sanitizer_cov_trace_switch(std::uint64_t value, void* /*cases*/) {
    dodeca::check::note(value);
}
void __sanitizer_cov_trace_pc() {}  // Clang reports comparisons only along with this.
}
// NOLINTEND(bugprone-reserved-identifier)
