// A large value that a loop replaces again and again.
#pragma once

#include <array>
#include <new>

#include "base/compiler.hpp"

namespace dodeca {

/// `x = f(x)` builds its result aside and then copies it. Here two places take turns instead.
template <class T>
class Running {
   public:
    explicit Running(const T& first) { places_[0] = first; }

    const T& operator*() const { return places_[current_]; }

    template <class Fn>
    DODECA_INLINE void replace(Fn next_from) {
        new (&places_[1 - current_]) T(next_from(places_[current_]));
        current_ = 1 - current_;
    }

   private:
    std::array<T, 2> places_;
    int current_ = 0;
};

}  // namespace dodeca
