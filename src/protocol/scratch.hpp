// The caller's scratch, which is all the memory that long lists get.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace dodeca::api {

/// The size of the scratch for a longer list could overflow.
inline constexpr std::size_t longest_list = SIZE_MAX / 1024;

/// The scratch may lie anywhere, and has room to begin at a multiple of this.
inline constexpr std::size_t alignment = 64;

/// Hands out the scratch. If there is none, it only measures.
class Scratch {
   public:
    explicit Scratch(void* start = nullptr)
        : start_(static_cast<char*>(start)),
          used_((0 - reinterpret_cast<std::uintptr_t>(start)) % alignment) {}

    template <class T>
    std::span<T> take(std::size_t count) {
        const std::size_t place = used_;
        used_ += (count * sizeof(T) + alignment - 1) / alignment * alignment;
        if (start_ == nullptr) return {};
        return {reinterpret_cast<T*>(start_ + place), count};
    }

    /// Enough for all that was taken, at any address.
    [[nodiscard]] std::size_t size() const { return used_ + alignment; }

   private:
    char* start_;
    std::size_t used_;
};

}  // namespace dodeca::api
