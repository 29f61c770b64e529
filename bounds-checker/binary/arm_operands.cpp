// Reads the operands of an AArch64 instruction, as Capstone writes them.
#include <algorithm>
#include <optional>
#include <regex>

#include "binary/arm.hpp"

namespace dodeca::binary::arm {
namespace {

using Type = Operand::Type;
using Change = Operand::Change;

unsigned width_of(char letter) {
    constexpr std::string_view letters = "bhsdq";
    if (letter == 'w' || letter == 'x') return letter == 'w' ? 32 : 64;
    return 8U << letters.find(letter);
}

template <class Names>
std::optional<unsigned> place_in(const Names& names, const std::string& name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return {};
    return found - names.begin();
}

/// Such as "v1.2d", "v1.d[0]", "{v0.16b, v1.16b}" and "{v15.d}[1]".
std::optional<Operand> vector_operand(const std::string& text) {
    static const std::regex pattern(R"(\{? ?v(\d+)\.(\d*)([bhsd])(, v[^}]*)? ?\}?(?:\[(\d+)\])?)");
    std::smatch part;
    if (!std::regex_match(text, part, pattern)) return {};
    const unsigned element = width_of(part.str(3)[0]);
    return Operand{.type = Type::vector,
                   .number = static_cast<unsigned>(std::stoi(part[1])),
                   .width = part[2].length() != 0 ? element * std::stoi(part[2]) : element,
                   .element_width = element,
                   .registers = static_cast<unsigned>(std::ranges::count(text, 'v')),
                   .lane = part[5].matched ? std::stoi(part[5]) : -1};
}

std::optional<Operand> operand_of(const std::string& text) {
    static const std::regex numbered(R"([xwbhsdq]\d+)");
    static const std::regex integer(R"(#?-?(0x[0-9a-f]+|\d+))");
    static const std::regex fraction(R"(#-?\d+\.[\de+-]+)");
    constexpr std::array<std::string_view, 14> conditions{"eq", "ne", "hs", "lo", "mi", "pl", "vs",
                                                          "vc", "hi", "ls", "ge", "lt", "gt", "le"};

    if (text == "sp") return Operand{.type = Type::general, .number = stack_pointer};
    if (text == "xzr" || text == "wzr")
        return Operand{.type = Type::general, .number = zero_register, .width = width_of(text[0])};
    if (std::regex_match(text, numbered)) {
        const unsigned width = width_of(text[0]);
        return Operand{.type = text[0] >= 'w' ? Type::general : Type::vector,
                       .number = static_cast<unsigned>(std::stoi(text.substr(1))),
                       .width = width,
                       .element_width = std::min(width, 64U)};
    }
    if (std::regex_match(text, integer))
        return Operand{.value = std::stoull(text.substr(text[0] == '#' ? 1 : 0), nullptr, 0)};
    if (std::regex_match(text, fraction))
        return Operand{.value = std::bit_cast<u64>(std::stod(text.substr(1)))};
    if (const auto number = place_in(conditions, text))
        return Operand{.type = Type::condition, .number = *number};
    return vector_operand(text);
}

/// Such as "lsl #3" and "sxtw".
bool take_change(Operand& x, const std::string& text) {
    static const std::regex pattern(R"((lsl|lsr|asr|ror|([us])xt([bhwx]))(?: #(\w+))?)");
    constexpr std::array<std::string_view, 5> shifts{"", "lsl", "lsr", "asr", "ror"};
    std::smatch part;
    if (!std::regex_match(text, part, pattern)) return false;
    x.amount = part[4].matched ? std::stoi(part[4], nullptr, 0) : 0;
    if (const auto shift = place_in(shifts, part[1])) {
        x.change = static_cast<Change>(*shift);
    } else {
        x.change = part[2] == "u" ? Change::unsigned_from : Change::signed_from;
        x.from_width = width_of(part.str(3)[0]);
    }
    return true;
}

std::optional<std::vector<Operand>> operands_in(const std::string& text) {
    static const std::regex item(R"(\{[^}]*\}[^,]*|[^, ][^,]*)");
    std::vector<Operand> all;
    for (std::sregex_iterator next(text.begin(), text.end(), item); next != std::sregex_iterator();
         ++next) {
        if (const auto x = operand_of(next->str())) {
            all.push_back(*x);
        } else if (all.empty() || !take_change(all.back(), next->str())) {
            return {};
        }
    }
    return all;
}

}  // namespace

bool parse_operands(Code& code, const std::string& text) {
    using Growth = Code::Place::Growth;
    static const std::regex with_place(R"((.*), \[([xs][^\]]*)\](!?)(.*))");
    std::smatch part;
    const bool has_place = std::regex_match(text, part, with_place);
    const auto operands = operands_in(has_place ? part.str(1) : text);
    if (!operands || operands->size() > code.operands.size()) return false;
    code.count = operands->size();
    std::ranges::copy(*operands, code.operands.begin());
    if (!has_place) return true;

    const auto place = operands_in(part.str(2) + part.str(4));
    if (!place) return false;
    code.place = {.base = place->front(), .offset = place->size() > 1 ? place->back() : Operand{}};
    if (part[3].length() != 0) code.place.growth = Growth::before;
    if (part[4].length() != 0) code.place.growth = Growth::after;
    return true;
}

}  // namespace dodeca::binary::arm
