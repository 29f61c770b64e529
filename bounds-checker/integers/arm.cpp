// The rules for AArch64. Compilers also move words through vectors, so those are pairs of words.
#include "binary/arm.hpp"

#include "integers/processor.hpp"

namespace dodeca::integers {
namespace {

namespace arm = binary::arm;
using arm::Operand;
using Type = Operand::Type;
using Change = Operand::Change;
using In = const arm::Code&;
using Rule = std::function<void(Processor&, In)>;
using Rules = std::map<std::string, Rule>;
using Formula = Word (*)(Processor&, In);

[[noreturn]] void refuse() { throw Unproved("no rule covers this instruction"); }

/// Above the operand's width, the word may hold anything.
Word read(const Processor& p, const Operand& x) {
    if (x.type != Type::general && x.type != Type::constant) refuse();
    if (x.type == Type::general && x.number == arm::zero_register) return Word::of(0);
    Word word = x.type == Type::constant ? Word::of(x.value) : p.general[x.number];
    switch (x.change) {
        case Change::none:
            return word;
        case Change::lsl:
            return shifted_left(word, x.amount);
        case Change::lsr:
            return shifted_right(word, x.amount, x.width);
        case Change::asr:
            return shifted_right_signed(word, x.amount, x.width);
        case Change::unsigned_from:
            return shifted_left(word.as_unsigned(x.from_width), x.amount);
        case Change::signed_from:
            return shifted_left(word.as_signed(x.from_width), x.amount);
        default:
            refuse();
    }
}

void write(Processor& p, const Operand& x, const Word& value) {
    if (x.type != Type::general) refuse();
    if (x.number == arm::zero_register) return;
    p.general[x.number] = x.width == 64 ? value : value.as_unsigned(32);
}

Rule giving(Formula formula) {
    return [formula](Processor& p, In i) { write(p, i[0], formula(p, i)); };
}

unsigned count_in(const Processor& p, In i, unsigned k) {
    const u64 count = read(p, i[k]).known_bits("a count");
    if (count >= i[0].width) refuse();
    return count;
}

/// Additions, subtractions, comparisons and negations. The last have no first operand.
struct Sum {
    bool subtracts = false, takes_carry = false, sets_flags = false, has_result = true;

    void operator()(Processor& p, In i) const {
        const Word a = has_result && i.count == 2 ? Word::of(0) : read(p, i[i.count - 2]);
        const Word b = read(p, i.last());
        const Value carry = takes_carry ? p.flags.carry() : Value(subtracts ? 1 : 0);
        const Outcome sum = sum_of(a, subtracts ? ~b : b, carry, i[0].width);
        if (has_result) write(p, i[0], sum.word);
        if (sets_flags) p.flags = sum.flags;
    }
};

Rule bitwise(Word (*operation)(const Word&, const Word&), bool inverts = false) {
    return [=](Processor& p, In i) {
        const Word a = narrowed(read(p, i[1]), i[0].width);
        const Word b = read(p, i[2]);
        write(p, i[0], operation(a, narrowed(inverts ? ~b : b, i[0].width)));
    };
}

Value condition_of(const Processor& p, In i) { return holds(p.flags, i.last().number); }

Rule branch_on_zero(bool if_zero) {
    return [if_zero](Processor& p, In i) {
        const Value is_zero = tested(read(p, i[0]), i[0].width).flags.zero();
        p.branch_if(if_zero ? is_zero : 1 - is_zero, i[1].value);
    };
}

Rules integer_rules() {
    const Rule jump = [](Processor& p, In i) { p.next = read(p, i[0]).known_bits("a jump"); };
    const Rule move = giving([](Processor& p, In i) { return read(p, i[1]); });
    Rules rules{
        {"nop", [](Processor&, In) {}},
        {"mov", move},
        {"movz", move},
        {"adr", move},
        {"adrp", move},
        {"movk", giving([](Processor& p, In i) {
             return with_field(read(p, i[0]), i[1].amount, 16, Word::of(i[1].value));
         })},
        {"sxtw", giving([](Processor& p, In i) -> Word { return read(p, i[1]).as_signed(32); })},

        {"cmn", Sum{.sets_flags = true, .has_result = false}},
        {"cmp", Sum{.subtracts = true, .sets_flags = true, .has_result = false}},

        {"mul", giving([](Processor& p, In i) { return read(p, i[1]) * read(p, i[2]); })},
        {"mneg",
         giving([](Processor& p, In i) { return Word::of(0) - read(p, i[1]) * read(p, i[2]); })},
        {"madd",
         giving([](Processor& p, In i) { return read(p, i[3]) + read(p, i[1]) * read(p, i[2]); })},
        {"msub",
         giving([](Processor& p, In i) { return read(p, i[3]) - read(p, i[1]) * read(p, i[2]); })},
        {"umulh", giving([](Processor& p, In i) -> Word {
             return full_product(read(p, i[1]), read(p, i[2])).quotient;
         })},

        {"mvn", giving([](Processor& p, In i) { return ~read(p, i[1]); })},
        {"movn", giving([](Processor& p, In i) { return ~read(p, i[1]); })},
        {"and", bitwise(operator&)},
        {"bic", bitwise(operator&, true)},
        {"orr", bitwise(operator|)},
        {"orn", bitwise(operator|, true)},
        {"eor", bitwise(operator^)},
        {"eon", bitwise(operator^, true)},
        {"lsl",
         giving([](Processor& p, In i) { return shifted_left(read(p, i[1]), count_in(p, i, 2)); })},
        {"lsr", giving([](Processor& p, In i) {
             return shifted_right(read(p, i[1]), count_in(p, i, 2), i[0].width);
         })},
        {"asr", giving([](Processor& p, In i) {
             return shifted_right_signed(read(p, i[1]), count_in(p, i, 2), i[0].width);
         })},
        {"extr", giving([](Processor& p, In i) {
             if (i[0].width != 64) refuse();
             return funnel(read(p, i[1]), read(p, i[2]), i[3].value);
         })},
        {"ubfx", giving([](Processor& p, In i) -> Word {
             return shifted_right(read(p, i[1]), i[2].value).as_unsigned(i[3].value);
         })},
        {"sbfx", giving([](Processor& p, In i) -> Word {
             return shifted_right(read(p, i[1]), i[2].value).as_signed(i[3].value);
         })},
        {"ubfiz", giving([](Processor& p, In i) {
             return shifted_left(read(p, i[1]).as_unsigned(i[3].value), i[2].value);
         })},
        {"sbfiz", giving([](Processor& p, In i) {
             return shifted_left(read(p, i[1]).as_signed(i[3].value), i[2].value);
         })},

        {"cset", giving([](Processor& p, In i) -> Word { return condition_of(p, i); })},
        {"csetm", giving([](Processor& p, In i) -> Word { return 0 - condition_of(p, i); })},
        {"cinc", giving([](Processor& p, In i) { return read(p, i[1]) + condition_of(p, i); })},
        {"csel", giving([](Processor& p, In i) {
             return read(p, i[decide(condition_of(p, i)) != 0 ? 1 : 2]);
         })},

        {"b", jump},
        {"br", jump},
        {"b.cond", [](Processor& p, In i) { p.branch_if(condition_of(p, i), i[0].value); }},
        {"cbz", branch_on_zero(true)},
        {"cbnz", branch_on_zero(false)},
        {"bl",
         [](Processor& p, In i) {
             p.general[arm::link_register] = Word::of(std::exchange(p.next, i[0].value));
         }},
        {"ret", [](Processor& p, In i) {
             if (i.count != 0) refuse();
             p.next = p.general[arm::link_register].known_bits("a return address");
         }}};
    for (const bool sets_flags : {false, true}) {
        const std::string s = sets_flags ? "s" : "";
        rules["add" + s] = Sum{false, false, sets_flags};
        rules["adc" + s] = Sum{false, true, sets_flags};
        rules["sub" + s] = rules["neg" + s] = Sum{true, false, sets_flags};
        rules["sbc" + s] = rules["ngc" + s] = Sum{true, true, sets_flags};
    }
    return rules;
}

/// Returns the address, and lets the base grow.
u64 take_address(Processor& p, In i) {
    using Growth = arm::Code::Place::Growth;
    const auto& [growth, base, offset] = i.place;
    if (base.type != Type::general) refuse();
    const u64 before = read(p, base).known_bits("an address");
    const u64 after = before + read(p, offset).known_bits("an address");
    if (growth != Growth::never) write(p, base, Word::of(after));
    return growth == Growth::after ? before : after;
}

/// One register or a list of them. Returns the address after it.
u64 transfer_vectors(Processor& p, const Operand& x, u64 address, bool loads) {
    if (x.width < 64 || x.lane >= 0) refuse();
    for (unsigned n = 0; n < x.registers; ++n) {
        Vector& vector = p.vectors[(x.number + n) % 32];
        if (loads) vector[1] = Word::of(0);
        for (unsigned k = 0; k < x.width / 64; ++k, address += 8) {
            if (loads) {
                vector[k] = p.load(address);
            } else {
                p.store(address, vector[k]);
            }
        }
    }
    return address;
}

Rule transfer(bool loads) {
    return [loads](Processor& p, In i) {
        u64 address = take_address(p, i);
        for (const Operand& x : std::span(i.operands).first(i.count)) {
            if (x.is_vector()) {
                address = transfer_vectors(p, x, address, loads);
                continue;
            }
            loads ? write(p, x, p.load(address, x.width)) : p.store(address, read(p, x), x.width);
            address += x.width / 8;
        }
    };
}

/// Word k of an operand. A lane or a general register fills both.
Word lane(const Processor& p, const Operand& x, unsigned k) {
    if (x.width < 64) refuse();
    if (!x.is_vector()) return read(p, x);
    return p.vectors[x.number].at(x.lane >= 0 ? x.lane : k);
}

Rule by_lanes(Word (*word)(Processor&, In, unsigned)) {
    return [word](Processor& p, In i) {
        if (i[0].width < 64) refuse();
        const Word low = word(p, i, 0);
        if (!i[0].is_vector()) {
            write(p, i[0], low);
        } else if (i[0].lane >= 0) {
            p.vectors[i[0].number].at(i[0].lane) = low;
        } else {
            p.vectors[i[0].number] = {low, i[0].width == 128 ? word(p, i, 1) : Word::of(0)};
        }
    };
}

Rules other_rules() {
    Rules rules;
    for (const std::string kind : {"r", "ur", "p", "1"}) {
        rules["ld" + kind] = transfer(true);
        rules["st" + kind] = transfer(false);
    }
    rules["mov vector"] = rules["fmov vector"] = rules["dup vector"] =
        by_lanes([](Processor& p, In i, unsigned k) {
            if (i[1].type == Type::constant) refuse();
            return lane(p, i[1], k);
        });
    rules["movi vector"] = by_lanes([](Processor&, In i, unsigned) {
        if (i[1].value != 0 && i[0].element_width != 64) refuse();
        return Word::of(i[1].value);
    });
    rules["and vector"] = by_lanes(
        [](Processor& p, In i, unsigned k) { return lane(p, i[1], k) & lane(p, i[2], k); });
    rules["eor vector"] = by_lanes(
        [](Processor& p, In i, unsigned k) { return lane(p, i[1], k) ^ lane(p, i[2], k); });
    return rules;
}

void run(Processor& p, const binary::Instruction& instruction) {
    static const Rules rules = [] {
        Rules all = integer_rules();
        all.merge(other_rules());
        return all;
    }();
    const auto& code = static_cast<In>(instruction);
    const auto rule = rules.find(code.name);
    if (rule == rules.end()) refuse();
    rule->second(p, code);
}

}  // namespace

Architecture aarch64() {
    return {.arguments{0, 1, 2, 3},
            .preserved{19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, arm::stack_pointer},
            .result = 0,
            .stack_pointer = arm::stack_pointer,
            .result_address = 8,
            .link = arm::link_register,
            .run = run};
}

}  // namespace dodeca::integers
