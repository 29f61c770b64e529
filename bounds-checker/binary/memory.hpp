// What one call can reach: the constants of the library, a stack, and its arguments.
#pragma once

#include <cstring>
#include <utility>
#include <vector>

#include "binary/image.hpp"

namespace dodeca::binary {

/// What a call touches outside its own frames. Words go by their numbers.
class Footprint {
   public:
    struct Read {
        std::uint32_t place;
        Word word;
    };

    std::vector<Read> reads;  ///< of words that it had not written, with what they held
    std::vector<std::uint32_t> writes;

    /// Starts afresh, for a call whose own frames lie below word number `floor`.
    void start(u64 floor, u64 words);

    void note_reads(u64 first, const Word* words, unsigned count) {
        for (u64 k = std::max(first, floor_); k < first + count; ++k) {
            if (stamps_[k] >= read_) continue;
            stamps_[k] = read_;
            reads.push_back({static_cast<std::uint32_t>(k), words[k - first]});
        }
    }
    void note_writes(u64 first, u64 count) {
        for (u64 k = std::max(first, floor_); k < first + count; ++k) {
            if (std::exchange(stamps_[k], read_ + 1) <= read_) writes.push_back(k);
        }
    }

   private:
    u64 floor_ = 0;
    /// A word that this call has read has this stamp, and one that it has written has the next.
    std::uint32_t read_ = 0;
    std::vector<std::uint32_t> stamps_;
};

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
        const auto constants =
            words == nullptr ? constants_at(address, 8 * count) : std::span<const std::uint8_t>();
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
        if (!has_words(address, count)) {
            for (unsigned k = 0; k < count; ++k) store_pieces(address + 8 * k, 8, values[k]);
            return;
        }
        Word* const words = to_be_written(address, count);
        for (unsigned k = 0; k < count; ++k) words[k] = values[k];
    }

    /// Null unless they are whole words, outside the library.
    [[nodiscard]] const Word* words_at(u64 address, unsigned count) const {
        if (!has_words(address, count)) return nullptr;
        const u64 first = (address - start) / 8;
        if (footprint != nullptr) footprint->note_reads(first, &words_[first], count);
        return &words_[first];
    }

    /// Says that the object at that address is a list, which gets so many bytes longer with each
    /// round (see counts.hpp). Its items are all alike, so those that are there stand for the rest.
    void let_grow(u64 address, u64 bytes, i64 growth) {
        lists_.push_back({address, bytes, growth});
    }
    /// The value of an address. It must be public, or move along a list that grows.
    [[nodiscard]] u64 address_in(const Word& x) const {
        return x.is_known() ? x.bits : address_in_list(x);
    }

    /// The stack and the objects. What is done to them here leaves no footprint.
    std::span<Word> words() { return words_; }
    void note_whole_stack() { lowest_ = start; }  ///< After a change to any of those.
    Footprint* footprint = nullptr;

    /// As memmove and memset do.
    void copy(u64 to, u64 from, u64 bytes);
    void fill(u64 to, const Word& pattern, u64 bytes);

   private:
    struct List {
        u64 address, bytes;
        i64 growth;
    };

    [[nodiscard]] bool has_words(u64 address, u64 count) const {
        return address % 8 == 0 && (address - start) / 8 + count <= size_;
    }
    Word* to_be_written(u64 address, u64 count) {
        lowest_ = std::min(lowest_, address);
        if (footprint != nullptr) footprint->note_writes((address - start) / 8, count);
        return &words_[(address - start) / 8];
    }
    /// The library from that address on, of which so many bytes are to be read.
    [[nodiscard]] std::span<const std::uint8_t> constants_at(u64 address, u64 bytes) const;
    [[nodiscard]] u64 address_in_list(const Word& x) const;
    [[nodiscard]] Word load_pieces(u64 address, unsigned bytes) const;
    void store_pieces(u64 address, unsigned bytes, const Word& value);

    const Image& image_;
    std::vector<Word> words_;
    std::vector<List> lists_;
    u64 size_ = 0;
    u64 lowest_ = start;  ///< No lower word of the stack is written.
};

}  // namespace dodeca::binary
