// Calls the functions of dodeca.h in a machine, as a C program would.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "binary/machine.hpp"

namespace dodeca::binary {

class Caller {
   public:
    Caller(Machine& machine, const std::string& curve, const std::string& backend);

    /// The address of a copy.
    u64 bytes(std::span<const std::uint8_t> content);
    u64 zeros(u64 count) { return bytes(std::vector<std::uint8_t>(count)); }
    /// An array of so many dodeca_pair_input, all of the same points.
    u64 pairs(u64 count, u64 p, u64 q);

    /// Passes the curve, and then the arguments. The status must be DODECA_OK.
    void call(const std::string& function, const std::vector<u64>& arguments);
    /// The same for a function that takes no curve.
    void call_alone(const std::string& function, const std::vector<u64>& arguments);

    /// The same with a new object first, whose address it returns.
    template <class Object>
    u64 make(const std::string& function, std::vector<u64> arguments = {}) {
        arguments.insert(arguments.begin(), zeros(sizeof(Object)));
        call(function, arguments);
        return arguments[0];
    }

   private:
    Machine& m_;
    u64 curve_;
};

}  // namespace dodeca::binary
