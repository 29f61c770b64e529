#include "binary/declarations.hpp"

#include <regex>
#include <stdexcept>

#include "binary/source.hpp"

namespace dodeca::binary {
namespace {

Declaration parse(const std::string& text) {
    static const std::regex whole(R"(\s*([\w *]+?)\s*\b(dodeca_\w+)\(([^()]*)\))");
    static const std::regex item(R"([^,]+)");
    static const std::regex parameter(R"(\s*(const )?(\w+)(\*?)\s+(\w+)\s*)");
    const auto parts_of = [&](const std::string& piece, const std::regex& pattern) {
        std::smatch parts;
        if (!std::regex_match(piece, parts, pattern))
            throw std::runtime_error("cannot read this in dodeca.h:" + text);
        return std::vector<std::string>(parts.begin(), parts.end());
    };
    const auto parts = parts_of(text, whole);
    Declaration function{parts[1], parts[2], {}};
    if (parts[3] == "void") return function;
    for (std::sregex_iterator next(parts[3].begin(), parts[3].end(), item);
         next != std::sregex_iterator(); ++next) {
        const auto x = parts_of(next->str(), parameter);
        function.parameters.push_back({x[2], x[4], !x[3].empty(), !x[1].empty()});
    }
    return function;
}

}  // namespace

const std::vector<Declaration>& declarations() {
    static const std::vector<Declaration> all = [] {
        constexpr std::string_view mark = "\nDODECA_API";
        const std::string_view text = header();
        std::vector<Declaration> found;
        for (auto at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at)) {
            at += mark.size();
            found.push_back(parse(std::string(text.substr(at, text.find(';', at) - at))));
        }
        return found;
    }();
    return all;
}

}  // namespace dodeca::binary
