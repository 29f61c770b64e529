// How the library's structs list their field values.
#pragma once

#include "formulas/textbook.hpp"

namespace dodeca::check {

/// c0 + c1·x + c2·x² from `first` on, where x is w in Fp12 and w² in Fp6.
inline Polynomial cubic_in(const Values& all, std::size_t first = 0, int degree = 12) {
    const Polynomial x = textbook::w(12 / degree);
    return all.at(first) + x * (all.at(first + 1) + x * all.at(first + 2));
}

/// c0, c1 and c2 of an element of Fp12.
inline Values as_cubic(const Polynomial& f) {
    const Polynomial s(1, 0, 3);
    return {f.coefficient(0) + s * f.coefficient(3), f.coefficient(1) + s * f.coefficient(4),
            f.coefficient(2) + s * f.coefficient(5)};
}

/// The line of src/tower/line.hpp whose terms are the values from `first` on. Two are a monic one.
inline Polynomial line_in(const Values& all, std::size_t first) {
    using textbook::w;
    const Polynomial at_y = all.size() == first + 2 ? 1 : all.at(first);
    const Polynomial& at_x = all.at(all.size() - 2);
    const Polynomial& rest = all.back();
    return tower().curve->twist_is_m_type ? at_y * w(3) + at_x * w(2) + rest
                                          : at_y + at_x * w(1) + rest * w(3);
}

inline textbook::Point point_in(const Values& all, std::size_t first = 0) {
    return {all.at(first), all.at(first + 1), all.at(first + 2)};
}

inline textbook::Point affine_in(const Values& all, std::size_t first = 0) {
    return {all.at(first), all.at(first + 1)};
}

}  // namespace dodeca::check
