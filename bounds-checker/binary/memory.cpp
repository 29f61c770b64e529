#include "binary/memory.hpp"

#include <algorithm>
#include <cstring>

#include "binary/counts.hpp"

namespace dodeca::binary {

void Footprint::start(u64 floor, u64 words) {
    floor_ = floor;
    read_ += 2;
    if (read_ == 0) throw Refusal("there are too many calls");
    if (stamps_.size() < words) stamps_.resize(words);
    reads.clear();
    writes.clear();
}

void Memory::clear() {
    footprint = nullptr;
    lists_.clear();
    size_ = (top_of_stack - start) / 8;
    words_.resize(size_, never_written);
    release_stack(top_of_stack);
}

u64 Memory::allocate(u64 bytes) {
    if (bytes > u64{1} << 26U) throw Refusal("an argument would take more than 64 MiB");
    // Only as aligned as the API asks, and with a gap before it.
    const u64 address = start + 8 * (size_ + 8 + (size_ % 2 == 0 ? 1 : 0));
    size_ = (address - start + bytes + 7) / 8;
    words_.resize(size_, never_written);
    return address;
}

void Memory::release_stack(u64 pointer) {
    if (pointer <= lowest_ || pointer > top_of_stack) return;
    std::fill(words_.data() + (lowest_ - start) / 8, words_.data() + (pointer - start) / 8,
              never_written);
    lowest_ = pointer;
}

std::span<const std::uint8_t> Memory::constants_at(u64 address, u64 bytes) const {
    if (address < start && image_.is_variable(address, bytes))
        throw Refusal("it reads a global variable, which may hold anything");
    return image_.bytes_at(address);
}

u64 Memory::address_in_list(const Word& x) const {
    if (x.is_counted()) {
        const auto [done, left] = growth_of(x);
        for (const auto& [address, bytes, growth] : lists_) {
            if (x.bits - address < bytes && done == growth && (left == 0 || left == growth))
                return x.bits;
        }
    }
    refuse_to_depend(x, "an address");
}

Word Memory::load_pieces(u64 address, unsigned bytes) const {
    if (const auto constants = constants_at(address, bytes); constants.size() >= 8) {
        u64 bits = 0;
        std::memcpy(&bits, constants.data(), sizeof bits);
        return known(bits & low_bits(8 * bytes));
    }
    const unsigned skipped = address % 8;
    const unsigned first = std::min(bytes, 8 - skipped);
    const Word* const words = words_at(address - skipped, first < bytes ? 2 : 1);
    if (words == nullptr)
        throw Refusal("it reads " + hexadecimal(address) + ", where there is nothing");
    const Word low = field(words[0], 8 * skipped, 8 * first);
    if (first == bytes) return low;
    return with_field(low, 8 * first, 8 * (bytes - first), field(words[1], 0, 8 * (bytes - first)));
}

void Memory::store_pieces(u64 address, unsigned bytes, const Word& value) {
    const unsigned skipped = address % 8;
    const unsigned first = std::min(bytes, 8 - skipped);
    if (words_at(address - skipped, first < bytes ? 2 : 1) == nullptr) {
        throw Refusal("it writes to " + hexadecimal(address) + ", outside its stack and arguments");
    }
    Word* const words = to_be_written(address - skipped, first < bytes ? 2 : 1);
    words[0] = with_field(words[0], 8 * skipped, 8 * first, field(value, 0, 8 * first));
    if (first == bytes) return;
    words[1] =
        with_field(words[1], 0, 8 * (bytes - first), field(value, 8 * first, 8 * (bytes - first)));
}

void Memory::copy(u64 to, u64 from, u64 bytes) {
    const u64 pieces = bytes / 8 + (bytes % 8 != 0 ? 1 : 0);
    for (u64 k = 0; k < pieces; ++k) {
        const u64 offset = 8 * (to <= from ? k : pieces - 1 - k);
        const auto size = static_cast<unsigned>(std::min<u64>(8, bytes - offset));
        store(to + offset, size, load(from + offset, size));
    }
}

void Memory::fill(u64 to, const Word& pattern, u64 bytes) {
    const u64 whole = bytes >= 8 && has_words(to, bytes / 8) ? bytes / 8 : 0;
    if (whole != 0) std::fill_n(to_be_written(to, whole), whole, pattern);
    for (u64 offset = 8 * whole; offset < bytes; offset += 8) {
        const auto size = static_cast<unsigned>(std::min<u64>(8, bytes - offset));
        store(to + offset, size, pattern);
    }
}

}  // namespace dodeca::binary
