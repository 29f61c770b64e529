// All that the library needs of the C library. With these the module imports nothing, and the
// compiler need not build a C library first.
#include <cstddef>
#include <cstdint>

namespace {

using Block [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = std::uint8_t;
using Byte = unsigned char;

Block& block_at(void* place) { return *static_cast<Block*>(place); }
Block block_at(const void* place) { return *static_cast<const Block*>(place); }

template <class T>
const T* find(const T* items, T wanted, std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) {
        if (items[k] == wanted) return items + k;
    }
    return nullptr;
}

}  // namespace

// The instructions memory.copy and memory.fill would leave the compiled code at each call, which
// costs more than copying a field element.
extern "C" {

void* memcpy(void* out, const void* in, std::size_t size) {
    auto* const to = static_cast<Byte*>(out);
    const auto* const from = static_cast<const Byte*>(in);
    std::size_t k = 0;
    for (; k + sizeof(Block) <= size; k += sizeof(Block)) block_at(to + k) = block_at(from + k);
    for (; k < size; ++k) to[k] = from[k];
    return out;
}

void* memmove(void* out, const void* in, std::size_t size) {
    if (out <= in) return memcpy(out, in, size);  // It goes upwards.
    while (size-- > 0) static_cast<Byte*>(out)[size] = static_cast<const Byte*>(in)[size];
    return out;
}

void* memset(void* out, int value, std::size_t size) {
    auto* const to = static_cast<Byte*>(out);
    const auto byte = static_cast<Byte>(value);
    std::size_t k = 0;
    for (; k + sizeof(Block) <= size; k += sizeof(Block)) block_at(to + k) = Block{} + byte;
    for (; k < size; ++k) to[k] = byte;
    return out;
}

int memcmp(const void* first, const void* second, std::size_t size) {
    for (std::size_t k = 0; k < size; ++k) {
        const int difference =
            static_cast<const Byte*>(first)[k] - static_cast<const Byte*>(second)[k];
        if (difference != 0) return difference;
    }
    return 0;
}

const void* memchr(const void* bytes, int wanted, std::size_t size) {
    return find(static_cast<const Byte*>(bytes), static_cast<Byte>(wanted), size);
}

const wchar_t* wmemchr(const wchar_t* words, wchar_t wanted, std::size_t count) {
    return find(words, wanted, count);
}

std::size_t strlen(const char* text) { return find(text, '\0', SIZE_MAX) - text; }
}
