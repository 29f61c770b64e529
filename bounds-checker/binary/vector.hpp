// Vector registers, and the moving of their elements.
#pragma once

#include <array>

#include "binary/word.hpp"

namespace dodeca::binary {

using Vector = std::array<Word, 8>;

inline Word element(const Vector& v, unsigned width, unsigned k) {
    return field(v[k * width / 64], k * width % 64, width);
}

inline void set_element(Vector& v, unsigned width, unsigned k, const Word& value) {
    Word& word = v[k * width / 64];
    word = with_field(word, k * width % 64, width, value);
}

/// The first `size` bits of a vector whose elements are `element_at(k)`.
template <class F>
Vector generate(unsigned size, unsigned width, F element_at) {
    Vector v;
    if (width == 64) {
        for (unsigned k = 0; k < size / 64; ++k) v[k] = element_at(k);
        return v;
    }
    v.fill(known(0));
    for (unsigned k = 0; k < size / width; ++k)
        set_element(v, width, k, field(element_at(k), 0, width));
    return v;
}

/// Element `index` of a vector, or zero if there is no vector.
struct Pick {
    const Vector* from = nullptr;
    unsigned index = 0;
};

/// The first `size` bits of a vector whose elements are at `pick(k)`. Neighbours that stay together
/// move as one, since a double or a digit is forgotten once it is cut.
template <class F>
Vector permute(unsigned size, unsigned width, F pick) {
    const auto stay_together = [&](unsigned count) {
        for (unsigned k = 0; k < size / width; ++k) {
            const Pick first = pick(k - k % count);
            const Pick own = pick(k);
            const bool follows = first.index % count == 0 && own.index == first.index + k % count;
            if (own.from != first.from || (own.from != nullptr && !follows)) return false;
        }
        return true;
    };
    unsigned count = 64 / width;
    while (count > 1 && !stay_together(count)) count /= 2;
    return generate(size, width * count, [&](unsigned k) {
        const auto [from, index] = pick(k * count);
        return from != nullptr ? element(*from, width * count, index / count) : known(0);
    });
}

}  // namespace dodeca::binary
