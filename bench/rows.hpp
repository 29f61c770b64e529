// What the benchmark times.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace dodeca::bench {

struct Row {
    std::string name;
    std::function<void()> run;
    int items = 1;  ///< The time of a call is shared among so many.
};

/// Makes the compiler compute x here, and forget what it holds.
template <class T>
inline void touch(T& x) {
    asm volatile("" : : "r"(&x) : "memory");
}

}  // namespace dodeca::bench
