// The steps of the proof of one (curve, backend).
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dodeca::check {

struct Obligation {
    enum class Level : std::uint8_t {
        kernel,     ///< at the limits that it states
        operation,  ///< of the tower, the groups or the Miller loop
        table,      ///< a function that the API calls, from integers to integers
        value,      ///< of a kernel or an operation on doubles
        formula,    ///< of a curve, on symbols
    };

    std::string name;
    Level level;
    std::function<void()> prove;  ///< Throws Failure.
    int lanes = 1;                ///< of a kernel's digits

    [[nodiscard]] bool is_of_bounds() const { return level <= Level::table; }
};

/// Adds to the obligations of the proof under way, unless it has one with this `key`.
void oblige(const void* key, Obligation obligation);

/// The same for a plain function, which is much quicker to compile. Returns whether it was added.
bool oblige(const void* key, std::string_view name, Obligation::Level level, void (*prove)(),
            int lanes = 1);

/// A mutant that is compiled in. The proof must fail on it, with these words.
struct WrongCode {
    const char* name;
    const char* complaint;
    void (*prove)();
};

struct Subject {
    const char* curve;
    const char* backend;
    void (*oblige_all)();
    std::span<const char* const> qhasm_functions;
    std::vector<WrongCode> wrong_code;
};

}  // namespace dodeca::check
