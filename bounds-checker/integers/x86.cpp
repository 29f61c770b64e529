// The rules for amd64. Compilers also move words through vectors, so those are lists of words.
#include "binary/x86.hpp"

#include "integers/processor.hpp"

namespace dodeca::integers {
namespace {

namespace x86 = binary::x86;
using x86::Operand;
using Type = Operand::Type;
using In = const x86::Code&;
using Rule = std::function<void(Processor&, In)>;
using Rules = std::map<std::string, Rule>;
using Operation = Word (*)(const Word&, const Word&);

[[noreturn]] void refuse() { throw Unproved("no rule covers this instruction"); }

Word sum_in(const Processor& p, const Operand& x) {
    Word sum = Word::of(x.value);
    if (x.number != x86::none) sum = sum + p.general[x.number];
    if (x.index != x86::none) sum = sum + p.general[x.index] * Word::of(x.scale);
    return sum;
}
u64 address_of(const Processor& p, const Operand& x) {
    return sum_in(p, x).known_bits("an address");
}

/// Above the operand's width, the word may hold anything.
Word read(Processor& p, const Operand& x) {
    if (x.shift != 0 || x.type == Type::mask) refuse();
    if (x.type == Type::general) return p.general[x.number];
    if (x.type == Type::vector) return p.vectors[x.number][0];
    return x.is_memory() ? p.load(address_of(p, x), x.width) : Word::of(x.value);
}

void write(Processor& p, const Operand& x, const Word& value) {
    if (x.is_memory()) {
        p.store(address_of(p, x), value, x.width);
        return;
    }
    if (x.shift != 0 || x.type != Type::general) refuse();
    Word& whole = p.general[x.number];
    if (x.width < 32) {
        whole = with_field(whole, 0, x.width, value);
    } else {
        whole = x.width == 64 ? value : value.as_unsigned(32);
    }
}

Outcome added(Processor& p, In i, const Value& carry) {
    return sum_of(read(p, i[0]), read(p, i[1]), carry, i[0].width);
}

/// a − b − borrow is a + ~b + (1 − borrow), and borrows where that does not carry.
Outcome difference_of(const Word& a, const Word& b, const Value& borrow, unsigned width) {
    Outcome difference = sum_of(a, ~b, 1 - borrow, width);
    difference.flags.carry = negated(difference.flags.carry);
    return difference;
}
Outcome subtracted(Processor& p, In i, const Value& borrow) {
    return difference_of(read(p, i[0]), read(p, i[1]), borrow, i[0].width);
}

Outcome bitwise(Processor& p, In i, Operation operation) {
    const unsigned width = i[0].width;
    if (operation == Operation(operator^) && i[0].is_register(i[1]))
        return tested(Word::of(0), width);
    const Word first = narrowed(read(p, i[0]), width);
    return tested(operation(first, narrowed(read(p, i[1]), width)), width);
}

void finish(Processor& p, In i, const Outcome& outcome) {
    write(p, i[0], outcome.word);
    p.flags = outcome.flags;
}

/// ADCX and ADOX carry through one flag, and leave the others.
Rule add_through(Flag Flags::* flag) {
    return [flag](Processor& p, In i) {
        const Outcome sum = added(p, i, (p.flags.*flag)());
        write(p, i[0], sum.word);
        p.flags.*flag = sum.flags.carry;
    };
}

Rule count_by(long step) {
    return [step](Processor& p, In i) {
        Outcome sum = sum_of(read(p, i[0]), Value(step), 0, i[0].width);
        sum.flags.carry = p.flags.carry;
        finish(p, i, sum);
    };
}

/// `shift` takes the count. No kernel reads the flags of a shift.
Rule shift_by(Word (*shift)(Processor&, In, unsigned)) {
    return [shift](Processor& p, In i) {
        const u64 count = narrowed(read(p, i[i.count - 1]), 8).known_bits("a count");
        if (count >= i[0].width || (i.count == 3 && (count == 0 || i[0].width != 64))) refuse();
        finish(p, i, {shift(p, i, count), {}});
    };
}

void multiply(Processor& p, const Operand& x, unsigned factor, unsigned high, unsigned low) {
    if (x.width != 64) refuse();
    const Division product = full_product(p.general[factor], read(p, x));
    p.general[low] = product.remainder;
    p.general[high] = product.quotient;
}

void repeat_words(Processor& p, In i, bool copies) {
    const u64 count = i.repeats ? p.general[x86::rcx].known_bits("a length") : 1;
    const auto advance = [&](unsigned pointer) {
        const u64 address = p.general[pointer].known_bits("an address");
        p.general[pointer] = Word::of(address + 8);
        return address;
    };
    for (u64 k = 0; k < count; ++k) {
        p.store(advance(x86::rdi), copies ? p.load(advance(x86::rsi)) : p.general[x86::rax]);
    }
    if (i.repeats) p.general[x86::rcx] = Word::of(0);
}

void add_conditions(Rules& rules) {
    // By the numbers of `Condition`. Here the carry flag is a borrow, so it is turned first.
    const std::array<std::string, 14> names{"z",  "nz",  "nb", "b",  "s", "ns",  "o",
                                            "no", "nbe", "be", "nl", "l", "nle", "le"};
    for (unsigned number = 0; number < names.size(); ++number) {
        const auto condition = [number](const Processor& p) {
            Flags flags = p.flags;
            flags.carry = negated(flags.carry);
            return holds(flags, number);
        };
        rules["j" + names[number]] = [=](Processor& p, In i) {
            p.branch_if(condition(p), i[0].value);
        };
        rules["set" + names[number]] = [=](Processor& p, In i) { write(p, i[0], condition(p)); };
        rules["cmov" + names[number]] = [=](Processor& p, In i) {
            write(p, i[0], read(p, i[decide(condition(p)) != 0 ? 1 : 0]));
        };
    }
}

Rules integer_rules() {
    const Rule nothing = [](Processor&, In) {};
    const Rule sign_extend = [](Processor& p, In i) {
        write(p, i[0], read(p, i[1]).as_signed(i[1].width));
    };
    Rules rules{
        {"nop", nothing},
        {"endbr64", nothing},
        {"mov", [](Processor& p, In i) { write(p, i[0], read(p, i[1])); }},
        {"movzx",
         [](Processor& p, In i) { write(p, i[0], read(p, i[1]).as_unsigned(i[1].width)); }},
        {"movsx", sign_extend},
        {"movsxd", sign_extend},
        {"cdqe", [](Processor& p, In) { p.general[x86::rax] = p.general[x86::rax].as_signed(32); }},
        {"lea", [](Processor& p, In i) { write(p, i[0], sum_in(p, i[1])); }},
        {"xchg",
         [](Processor& p, In i) {
             if (i[0].is_memory() || i[1].is_memory()) refuse();
             const Word first = read(p, i[0]);
             write(p, i[0], read(p, i[1]));
             write(p, i[1], first);
         }},
        {"stosq string", [](Processor& p, In i) { repeat_words(p, i, false); }},
        {"movsq string", [](Processor& p, In i) { repeat_words(p, i, true); }},

        {"add", [](Processor& p, In i) { finish(p, i, added(p, i, 0)); }},
        {"adc", [](Processor& p, In i) { finish(p, i, added(p, i, p.flags.carry())); }},
        {"adcx", add_through(&Flags::carry)},
        {"adox", add_through(&Flags::overflow)},
        {"sub", [](Processor& p, In i) { finish(p, i, subtracted(p, i, 0)); }},
        {"sbb", [](Processor& p, In i) { finish(p, i, subtracted(p, i, p.flags.carry())); }},
        {"cmp", [](Processor& p, In i) { p.flags = subtracted(p, i, 0).flags; }},
        {"neg",
         [](Processor& p, In i) {
             finish(p, i, difference_of(Word::of(0), read(p, i[0]), 0, i[0].width));
         }},
        {"inc", count_by(1)},
        {"dec", count_by(-1)},

        {"mulx", [](Processor& p, In i) { multiply(p, i[2], x86::rdx, i[0].number, i[1].number); }},
        {"mul",
         [](Processor& p, In i) {
             multiply(p, i[0], x86::rax, x86::rdx, x86::rax);
             p.flags = {};
         }},
        {"imul",
         [](Processor& p, In i) {
             if (i.count == 1) refuse();
             const Word first = read(p, i.first());
             finish(p, i, {first * read(p, i.second()), {}});
         }},

        {"not", [](Processor& p, In i) { write(p, i[0], ~read(p, i[0])); }},
        {"and", [](Processor& p, In i) { finish(p, i, bitwise(p, i, operator&)); }},
        {"or", [](Processor& p, In i) { finish(p, i, bitwise(p, i, operator|)); }},
        {"xor", [](Processor& p, In i) { finish(p, i, bitwise(p, i, operator^)); }},
        {"test", [](Processor& p, In i) { p.flags = bitwise(p, i, operator&).flags; }},
        {"shl", shift_by([](Processor& p, In i, unsigned count) {
             return shifted_left(read(p, i[0]), count);
         })},
        {"shr", shift_by([](Processor& p, In i, unsigned count) {
             return shifted_right(read(p, i[0]), count, i[0].width);
         })},
        {"sar", shift_by([](Processor& p, In i, unsigned count) {
             return shifted_right_signed(read(p, i[0]), count, i[0].width);
         })},
        {"shld", shift_by([](Processor& p, In i, unsigned count) {
             return funnel(read(p, i[0]), read(p, i[1]), 64 - count);
         })},
        {"shrd", shift_by([](Processor& p, In i, unsigned count) {
             return funnel(read(p, i[1]), read(p, i[0]), count);
         })},

        {"push", [](Processor& p, In i) { i[0].width == 64 ? p.push(read(p, i[0])) : refuse(); }},
        {"pop", [](Processor& p, In i) { i[0].width == 64 ? write(p, i[0], p.pop()) : refuse(); }},
        {"leave",
         [](Processor& p, In) {
             p.general[x86::rsp] = p.general[x86::rbp];
             p.general[x86::rbp] = p.pop();
         }},
        {"jmp", [](Processor& p, In i) { p.next = read(p, i[0]).known_bits("a jump"); }},
        {"call",
         [](Processor& p, In i) {
             p.push(Word::of(std::exchange(p.next, read(p, i[0]).known_bits("a call"))));
         }},
        {"ret", [](Processor& p, In i) {
             if (i.count != 0) refuse();
             p.next = p.pop().known_bits("a return address");
         }}};
    add_conditions(rules);
    return rules;
}

/// Word k of an operand.
Word lane(Processor& p, In i, const Operand& x, unsigned k) {
    if (x.type == Type::vector) return p.vectors[x.number].at(k);
    if (x.width < 64) refuse();
    return x.is_memory() ? p.load(address_of(p, x) + (i.broadcasts ? 0 : 8 * k)) : read(p, x);
}

/// An AVX instruction clears the words above its result.
void write_lanes(Processor& p, In i, std::vector<Word> result) {
    if (i[0].type == Type::vector && i.is_avx) result.resize(8, Word::of(0));
    for (unsigned k = 0; k < result.size(); ++k) {
        if (i[0].type == Type::vector) {
            p.vectors[i[0].number][k] = result[k];
        } else if (i[0].is_memory()) {
            p.store(address_of(p, i[0]) + 8 * k, result[k]);
        } else {
            write(p, i[0], result[k]);
        }
    }
}

/// `word` gives each word of the result, unless a mask leaves it out.
Rule by_lanes(const std::function<Word(Processor&, In, unsigned)>& word) {
    return [word](Processor& p, In i) {
        if (i[0].width < 64 || (i.mask != 0 && (i.element_width != 64 || i[0].is_memory())))
            refuse();
        const u64 mask = i.mask == 0 ? 0xff : p.masks.at(i.mask).known_bits("a mask");
        std::vector<Word> result;
        for (unsigned k = 0; k < i[0].width / 64; ++k) {
            if ((mask >> k & 1U) != 0) {
                result.push_back(word(p, i, k));
            } else {
                result.push_back(i.zeroes ? Word::of(0) : lane(p, i, i[0], k));
            }
        }
        write_lanes(p, i, result);
    };
}

Rule in_each_lane(Operation operation) {
    return by_lanes([operation](Processor& p, In i, unsigned k) {
        const Word first = lane(p, i, i.first(), k);
        return operation(first, lane(p, i, i.second(), k));
    });
}

/// By a constant, or by the same lane of the last operand.
Rule shift_lanes(bool by_constant, Word (*shift)(const Word&, unsigned)) {
    return by_lanes([=](Processor& p, In i, unsigned k) {
        if (by_constant != i.has_immediate) refuse();
        const u64 count = by_constant ? i.immediate : lane(p, i, i[2], k).known_bits("a count");
        if (count >= 64) refuse();
        return shift(lane(p, i, by_constant ? i.second() : i[1], k), count);
    });
}

/// The immediate is a truth table. Its Möbius transform writes it as an exclusive or of products.
Word ternary_logic(Processor& p, In i, unsigned k) {
    unsigned products = i.immediate;
    products ^= (products & 0x55U) << 1U;
    products ^= (products & 0x33U) << 2U;
    products ^= (products & 0x0fU) << 4U;
    Word result = Word::of(0);
    for (unsigned factors = 0; factors < 8; ++factors) {
        if ((products >> factors & 1U) == 0) continue;
        Word product = ~Word::of(0);
        for (unsigned n = 0; n < 3; ++n) {
            if ((factors >> n & 1U) != 0) product = product & lane(p, i, i[2 - n], k);
        }
        result = result ^ product;
    }
    return result;
}

Rules vector_rules() {
    Rules rules;
    const auto add = [&](std::initializer_list<const char*> names, const Rule& rule) {
        for (const char* name : names) rules[name] = rule;
    };
    add({"movups", "movaps", "movupd", "movapd", "movdqu", "movdqa", "movdqu8", "movdqu64",
         "movdqa64"},
        by_lanes([](Processor& p, In i, unsigned k) { return lane(p, i, i[1], k); }));
    add({"movq"}, by_lanes([](Processor& p, In i, unsigned k) {
            return k == 0 ? lane(p, i, i[1], 0) : Word::of(0);
        }));
    add({"pbroadcastq", "broadcastsd"},
        by_lanes([](Processor& p, In i, unsigned) { return lane(p, i, i[1], 0); }));
    add({"punpcklqdq", "unpcklpd", "movlhps"}, by_lanes([](Processor& p, In i, unsigned k) {
            return lane(p, i, k % 2 == 0 ? i.first() : i.second(), k / 2 * 2);
        }));
    add({"pinsrq"}, by_lanes([](Processor& p, In i, unsigned k) {
            return k == i.immediate % 2 ? lane(p, i, i.second(), 0) : lane(p, i, i.first(), k);
        }));
    add({"pextrq"},
        by_lanes([](Processor& p, In i, unsigned) { return lane(p, i, i[1], i.immediate % 2); }));
    add({"inserti128", "insertf128", "inserti32x4", "inserti64x2", "inserti64x4"},
        by_lanes([](Processor& p, In i, unsigned k) {
            const unsigned size = i[2].width / 64;
            const bool is_new = k / size == i.immediate % (i[0].width / i[2].width);
            return is_new ? lane(p, i, i[2], k % size) : lane(p, i, i[1], k);
        }));
    add({"extracti128", "extractf128", "extracti64x2", "extracti64x4"},
        by_lanes([](Processor& p, In i, unsigned k) {
            return lane(p, i, i[1], i.immediate % (i[1].width / i[0].width) * i[0].width / 64 + k);
        }));
    add({"pxor", "pxorq", "xorps", "xorpd"}, in_each_lane(operator^));
    add({"pand", "pandq", "andps", "andpd"}, in_each_lane(operator&));
    add({"por", "porq", "orps", "orpd"}, in_each_lane(operator|));
    add({"paddq"}, in_each_lane(operator+));
    add({"psubq"}, in_each_lane(operator-));
    add({"pternlogq"}, by_lanes(ternary_logic));
    const auto right = [](const Word& x, unsigned count) { return shifted_right(x, count); };
    const auto signed_right = [](const Word& x, unsigned count) {
        return shifted_right_signed(x, count);
    };
    for (const bool by_constant : {false, true}) {
        const std::string ending = by_constant ? "q" : "vq";
        rules["psll" + ending] = shift_lanes(by_constant, shifted_left);
        rules["psrl" + ending] = shift_lanes(by_constant, right);
        rules["psra" + ending] = shift_lanes(by_constant, signed_right);
    }
    for (const auto& [name, width] : {std::pair("b", 8U), {"w", 16U}, {"d", 32U}}) {
        rules[std::string("pmovsx") + name + "q"] =
            by_lanes([width = width](Processor& p, In i, unsigned k) -> Word {
                if (!i[1].is_memory()) refuse();
                return p.load(address_of(p, i[1]) + k * width / 8, width).as_signed(width);
            });
    }
    add({"kmovb", "kmovw", "kmovd"}, [](Processor& p, In i) {
        if (i[0].type != Type::mask) refuse();
        p.masks.at(i[0].number) =
            read(p, i[1]).as_unsigned(8);  // A vector has eight words at most.
    });
    rules["zeroupper"] = [](Processor& p, In) {
        const Word zero = Word::of(0);
        for (unsigned k = 0; k < 16; ++k) std::fill(&p.vectors[k][2], p.vectors[k].end(), zero);
    };
    return rules;
}

void run(Processor& p, const binary::Instruction& instruction) {
    static const Rules rules = [] {
        Rules all = integer_rules();
        all.merge(vector_rules());
        return all;
    }();
    const auto& code = static_cast<In>(instruction);
    const auto rule = rules.find(code.name);
    if (rule == rules.end()) refuse();
    rule->second(p, code);
}

}  // namespace

Architecture amd64() {
    return {.arguments{x86::rdi, x86::rsi, x86::rdx, x86::rcx},
            .preserved{x86::rbx, x86::rsp, x86::rbp, 12, 13, 14, 15},
            .result = x86::rax,
            .stack_pointer = x86::rsp,
            .run = run};
}

}  // namespace dodeca::integers
