#include "groth16/fault.hpp"

#include <algorithm>
#include <array>

namespace dodeca::groth16 {

void Fault::name_the_format() {
    const auto cause = std::to_array(message);
    message[0] = '\0';
    for (const char* text : {"in the ", format, " format: ", cause.data()}) append(text);
}

void Fault::append(std::string_view text) {
    const std::size_t length = std::string_view(message).size();
    const std::size_t count = std::min(text.size(), sizeof message - 1 - length);
    *std::copy_n(text.begin(), count, &message[length]) = '\0';
}

void Fault::append(Field where) {
    if (where.name == nullptr) return;
    append(where.name);
    if (where.index != no_index) {
        append("[");
        append(where.index);
        append("]");
    }
    if (where.member != nullptr) {
        append(".");
        append(where.member);
    }
    append(": ");
}

void Fault::append_digits(std::uint64_t number, bool has_commas) {
    std::array<char, 26> text{};
    std::size_t start = text.size();
    for (unsigned digits = 0; digits == 0 || number != 0; ++digits, number /= 10) {
        if (has_commas && digits > 0 && digits % 3 == 0) text[--start] = ',';
        text[--start] = static_cast<char>('0' + number % 10);
    }
    append(std::string_view(&text[start], text.size() - start));
}

}  // namespace dodeca::groth16
