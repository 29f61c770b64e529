// The structs of dodeca.h that only the library can write, made once for each entry.
#pragma once

#include <map>
#include <optional>

#include "binary/caller.hpp"
#include "binary/tables.hpp"

namespace dodeca::binary {

/// The function does not serve this curve.
struct Unsupported : std::exception {};

/// Most of these return the address of a new copy.
class Handles {
   public:
    /// The tables' stand-ins go by `data`.
    Handles(Machine& machine, const Entry& entry, Data& data)
        : m_(machine), c_(machine), entry_(entry), data_(data) {}

    /// Whether the library chooses this backend by itself, on a CPU that has everything.
    bool is_default();
    u64 curve(bool by_default = false);
    u64 scheme(u64 kind, u64 keys, u64 hash);
    u64 eth();
    u64 groth16_key();
    [[nodiscard]] std::vector<std::uint8_t> plain_groth16_key() const;
    /// Of an object with that size.
    u64 tag(u64 size);

   private:
    /// A new copy of what `make(address)` wrote the first time.
    u64 copy_of(const std::string& name, u64 bytes, const std::function<u64(u64)>& make);

    Machine& m_;
    Caller c_;
    const Entry& entry_;
    Data& data_;
    std::map<std::string, std::vector<Word>> made_;
    std::optional<bool> is_default_;
};

}  // namespace dodeca::binary
