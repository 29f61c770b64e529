// What one call can reach: the library, which it may only read, a stack, and its arguments.
#pragma once

#include <cstring>
#include <vector>

#include "binary/image.hpp"

namespace dodeca::binary {

class Memory {
   public:
    static constexpr u64 start = u64{1} << 36U;
    static constexpr u64 top_of_stack = start + (u64{1} << 19U);

    explicit Memory(const Image& image) : image_(image) { clear(); }

    /// Forgets all that was written, and all objects.
    void clear();
    /// The address of a new object, which is not yet written.
    u64 allocate(u64 bytes);
    /// What lies below the stack pointer counts as never written again.
    void release_stack(u64 pointer);

    /// Up to eight bytes.
    [[nodiscard]] Word load(u64 address, unsigned bytes) const {
        const Word* const word = bytes == 8 ? words_at(address, 1) : nullptr;
        return word != nullptr ? *word : load_pieces(address, bytes);
    }
    void store(u64 address, unsigned bytes, const Word& value) {
        if (bytes == 8) {
            store_words(address, &value, 1);
        } else {
            store_pieces(address, bytes, value);
        }
    }

    void load_words(u64 address, Word* out, unsigned count) const {
        const Word* const words = words_at(address, count);
        const auto constants = image_.bytes_at(address);
        for (unsigned k = 0; k < count; ++k) {
            if (words != nullptr) {
                out[k] = words[k];
            } else if (u64 bits = 0; constants.size() >= 8 * count) {
                std::memcpy(&bits, &constants[8 * k], sizeof bits);
                out[k] = known(bits);
            } else {
                out[k] = load_pieces(address + 8 * k, 8);
            }
        }
    }
    void store_words(u64 address, const Word* values, unsigned count) {
        if (words_at(address, count) == nullptr) {
            for (unsigned k = 0; k < count; ++k) store_pieces(address + 8 * k, 8, values[k]);
            return;
        }
        lowest_ = std::min(lowest_, address);
        Word* const words = &words_[(address - start) / 8];
        for (unsigned k = 0; k < count; ++k) words[k] = values[k];
    }

    /// Null unless they are whole words, outside the library.
    [[nodiscard]] const Word* words_at(u64 address, unsigned count) const {
        const u64 first = (address - start) / 8;
        return address % 8 == 0 && first + count <= size_ ? &words_[first] : nullptr;
    }

    /// As memmove and memset do.
    void copy(u64 to, u64 from, u64 bytes);
    void fill(u64 to, const Word& pattern, u64 bytes);

   private:
    [[nodiscard]] Word load_pieces(u64 address, unsigned bytes) const;
    void store_pieces(u64 address, unsigned bytes, const Word& value);

    const Image& image_;
    std::vector<Word> words_;
    u64 size_ = 0;
    u64 lowest_ = start;  ///< No lower word of the stack is written.
};

}  // namespace dodeca::binary
