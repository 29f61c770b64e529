// The functions that dodeca.h declares.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dodeca::binary {

struct Parameter {
    std::string type;  ///< without `const` and `*`
    std::string name;
    bool is_pointer, is_const;

    [[nodiscard]] bool is_output() const { return is_pointer && !is_const; }
};

struct Declaration {
    std::string result, name;
    std::vector<Parameter> parameters;

    [[nodiscard]] bool is_named(std::string_view word) const {
        return name.find(word) != std::string::npos;
    }
    [[nodiscard]] bool takes_variable_time() const {
        return is_named("vartime") || is_named("verify");
    }
};

const std::vector<Declaration>& declarations();

}  // namespace dodeca::binary
