// With _GLIBCXX_ASSERTIONS, which distributions set, the headers of libstdc++ report a failed check
// to a function of its run-time library. The installed libraries link to none, so they carry this
// one. The checks stay in force, and the name is not exported.
#include <cstdio>
#include <cstdlib>

#if defined(__GLIBCXX__) && defined(_GLIBCXX_ASSERTIONS)
namespace std {

// NOLINTNEXTLINE: the name and the parameters are those of libstdc++.
void __glibcxx_assert_fail(const char* file, int line, const char*, const char* check) noexcept {
    if (file != nullptr && check != nullptr) {
        std::fprintf(stderr, "dodeca: %s:%d: the check '%s' failed\n", file, line, check);
    }
    std::abort();
}

}  // namespace std
#endif
