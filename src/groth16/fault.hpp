// What is wrong with a key, a proof or its inputs, as facts and in words.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "dodeca.h"

namespace dodeca::groth16 {

inline constexpr std::size_t no_index = SIZE_MAX;

/// It is written as name, name[index] or name[index].member.
struct Field {
    const char* name = nullptr;
    std::size_t index = no_index;
    const char* member = nullptr;
};

/// A number that is written with commas between its thousands.
struct Grouped {
    std::uint64_t number;
};

class Fault : public dodeca_groth16_fault {
   public:
    /// No fault.
    Fault() : dodeca_groth16_fault{DODECA_OK, {}, nullptr, nullptr, nullptr, no_index, 0, 0, {}} {}

    /// The message is the name of the field, if it has one, and then the words.
    template <class... Words>
    Fault(dodeca_status cause, Field where, const Words&... words) : Fault() {
        status = cause;
        field = where.name;
        index = where.index;
        append(where);
        (append(words), ...);
    }

    /// A fault of which its status says all.
    explicit Fault(dodeca_status cause) : Fault(cause, {}, dodeca_status_message(cause)) {}

    explicit operator bool() const { return status != DODECA_OK; }

    Fault& with_counts(std::uint64_t wanted, std::uint64_t given) {
        expected = wanted;
        found = given;
        return *this;
    }

    /// Begins the message with the format's name.
    void name_the_format();

   private:
    void append(std::string_view text);
    void append(std::uint64_t number) { append_digits(number, false); }
    void append(Grouped grouped) { append_digits(grouped.number, true); }
    void append(Field where);
    void append_digits(std::uint64_t number, bool has_commas);
};

}  // namespace dodeca::groth16
