// Calls the functions of dodeca.h in a machine, as a C program would.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "binary/machine.hpp"
#include "dodeca.h"

namespace dodeca::binary {

/// Each of these returns the address of a new object.
class Caller {
   public:
    explicit Caller(Machine& machine) : m_(machine) {}

    u64 room(u64 bytes) { return m_.memory.allocate(bytes); }
    u64 words(std::span<const Word> content) {
        const u64 address = room(8 * content.size());
        m_.memory.store_words(address, content.data(), content.size());
        return address;
    }
    u64 numbers(const std::vector<u64>& content) { return words(as_words(content)); }
    u64 bytes(std::span<const std::uint8_t> content) {
        const u64 address = room(content.size());
        for (std::size_t k = 0; k < content.size(); ++k)
            m_.memory.store(address + k, 1, known(content[k]));
        return address;
    }
    u64 string(const std::string& text) {
        return bytes({reinterpret_cast<const std::uint8_t*>(text.c_str()), text.size() + 1});
    }

    /// This returns what the function does, as far as that is a status or a small size.
    u64 result_of(const std::string& function, const std::vector<u64>& arguments) {
        m_.call(m_.image.address_of(function), as_words(arguments));
        return public_value(field(m_.result(0), 0, 32), "a status");
    }
    /// The status must be DODECA_OK.
    void call(const std::string& function, const std::vector<u64>& arguments) {
        if (const u64 status = result_of(function, arguments); status != DODECA_OK)
            throw Refusal(function + " returns the status " + std::to_string(status));
    }

   private:
    static std::vector<Word> as_words(const std::vector<u64>& numbers) {
        std::vector<Word> all;
        all.reserve(numbers.size());
        for (const u64 x : numbers) all.push_back(known(x));
        return all;
    }

    Machine& m_;
};

}  // namespace dodeca::binary
