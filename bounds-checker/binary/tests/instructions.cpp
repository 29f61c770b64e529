#include <cmath>
#include <fstream>
#include <iostream>
#include <random>
#include <set>

#include "binary/arm.hpp"
#include "binary/reals.hpp"
#include "binary/tests/state.h"
#include "binary/tests/tests.hpp"
#include "binary/x86.hpp"
#include "reports/programs.hpp"

namespace dodeca::binary {
namespace {

constexpr int trials = 24;
constexpr u64 scratch = Memory::top_of_stack - 4096;
constexpr u64 middle = scratch + 4 * state_words;

struct Case {
    u64 start, end;
};

/// A place in a machine, and its bits in a state.
struct Cell {
    const char* kind;
    unsigned number;
    Word* word;
    u64* bits;
    u64 width = all_bits;
};

unsigned words_of_this_cpu() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f")) return 8;
    if (__builtin_cpu_supports("avx")) return 4;
#endif
    return 2;
}

/// The registers of either architecture.
class Registers {
   public:
    explicit Registers(Machine& machine)
        : x86_(dynamic_cast<x86::Cpu*>(&machine)), arm_(dynamic_cast<arm::Cpu*>(&machine)) {}

    std::vector<Cell> cells(state& s) const {
        const unsigned vector_words = arm_ != nullptr ? 2 : words_of_this_cpu();
        std::vector<Cell> all;
        all.reserve(sizeof s / 8);
        for (unsigned r = 0; r < 32; ++r) {
            if (arm_ != nullptr || r < 16)
                all.push_back({"register ", r,
                               arm_ != nullptr ? &arm_->general[r] : &x86_->general[r],
                               &s.general[r]});
            if (x86_ != nullptr && r < 8 && vector_words == 8)
                all.push_back({"mask ", r, &x86_->masks[r], &s.masks[r], 0xffff});
            for (unsigned k = 0;
                 k < vector_words && (r < 16 || arm_ != nullptr || vector_words == 8); ++k) {
                all.push_back({"vector ", r,
                               arm_ != nullptr ? &arm_->vectors[r][k] : &x86_->vectors[r][k],
                               &s.vectors[r][k]});
            }
        }
        return all;
    }

    /// With the bit of each in RFLAGS or NZCV.
    [[nodiscard]] std::array<std::pair<Flag*, unsigned>, 4> flags() const {
        if (Flags* const f = arm_ != nullptr ? &arm_->flags : nullptr) {
            return {{{&f->carry, 29}, {&f->zero, 30}, {&f->negative, 31}, {&f->overflow, 28}}};
        }
        Flags& f = x86_->flags;
        return {{{&f.carry, 0}, {&f.zero, 6}, {&f.negative, 7}, {&f.overflow, 11}}};
    }

    /// Lets the stack pointer, and the address in this instruction, point into the scratch.
    static void aim(const Instruction& instruction, state& s) {
        if (const auto* const code = dynamic_cast<const x86::Code*>(&instruction)) {
            aim(*code, s);
        } else {
            aim(dynamic_cast<const arm::Code&>(instruction), s);
        }
    }

   private:
    static void aim(const x86::Code& code, state& s) {
        s.general[x86::rsp] = middle;
        for (const x86::Operand& x : code.operands) {
            if (!x.is_memory() || x.number == x86::none || code.name == "lea") continue;
            const u64 index = x.index != x86::none ? (s.general[x.index % 16] &= 0xf0U) : 0;
            if (x.index != x86::none && code.mask != 0 && x.width <= 64 && code.size != 0) {
                for (u64& word : s.vectors[x.index])
                    word &= code.name.find("rd") != std::string::npos ? 0x700000007 : 7;
                s.general[x.number] = middle - x.value;
            } else {
                s.general[x.number] = middle - x.value - index * x.scale;
            }
        }
    }

    static void aim(const arm::Code& code, state& s) {
        const auto& [growth, base, offset] = code.place;
        s.general[arm::stack_pointer] = middle;
        if (base.type != arm::Operand::Type::general) return;
        if (offset.type == arm::Operand::Type::general) s.general[offset.number % 32] &= 7U;
        s.general[base.number] =
            middle - (growth == arm::Code::Place::Growth::after ? 0 : offset.value & ~u64{15});
    }

    x86::Cpu* x86_;
    arm::Cpu* arm_;
};

double as_double(u64 bits) { return std::bit_cast<double>(bits); }

class Tester {
   public:
    explicit Tester(const Image& image) : machine_(Machine::of(image)), registers_(*machine_) {}

    /// Words are all of one kind in some trials, so that rules with many operands get to run.
    state random_state(const Case& c, int trial) {
        state s{.code = c.start, .scratch = scratch};
        const auto word = [&] { return random_word(trial % 6 < 5 ? trial % 6 : random_() % 5); };
        for (const Cell& cell : registers_.cells(s)) *cell.bits = word() & cell.width;
        for (u64& bits : s.memory) bits = word();
        for (const auto& [flag, place] : registers_.flags()) s.flags |= random_() % 2 << place;
        Registers::aim(machine_->instruction_at(c.start), s);
        return s;
    }

    /// False if the interpreter refuses.
    bool run(const Case& c, state s, bool with_secrets) {
        start_reals({.care = with_secrets ? Care::quick : Care::concrete});
        truths_.clear();
        const auto word = [&](u64 bits) {
            return with_secrets && bits - scratch + 65536 > 131072 ? disguised(bits) : known(bits);
        };
        for (const Cell& cell : registers_.cells(s))
            *cell.word = cell.width == all_bits ? word(*cell.bits) : field(word(*cell.bits), 0, 16);
        machine_->memory.clear();
        for (unsigned k = 0; k < state_words; ++k)
            machine_->memory.store(scratch + 8 * k, 8, word(s.memory[k]));
        for (const auto& [flag, place] : registers_.flags()) {
            *flag = with_secrets && random_() % 2 == 0 ? Flag::secret
                                                       : flag_of((s.flags >> place & 1U) != 0);
        }
        try {
            machine_->run(c.start, c.end);
        } catch (const Refusal&) {
            return false;
        }
        return true;
    }

    /// What in the machine is at odds with the CPU's state, or nothing.
    std::string difference(state real, bool with_secrets) {
        for (const Cell& cell : registers_.cells(real)) {
            if (!allows(*cell.word, *cell.bits, with_secrets)) {
                return cell.kind + std::to_string(cell.number) + " is " + hexadecimal(*cell.bits) +
                       ", not " + hexadecimal(cell.word->bits);
            }
        }
        for (unsigned k = 0; k < state_words; ++k) {
            if (!allows(machine_->memory.load(scratch + 8 * k, 8), real.memory[k], with_secrets))
                return "memory differs";
        }
        for (const auto& [flag, place] : registers_.flags()) {
            const bool is_right = is_known(*flag)
                                      ? *flag == flag_of((real.flags >> place & 1U) != 0)
                                      : with_secrets || *flag == Flag::unwritten;
            if (!is_right) return "flag " + std::to_string(place) + " differs";
        }
        return "";
    }

    Machine& machine() { return *machine_; }

   private:
    u64 random_word(u64 kind) {
        constexpr std::array edges{u64{0},       u64{1},       all_bits,     sign_bit,
                                   sign_bit - 1, low_bits(32), u64{1} << 31U};
        switch (kind) {
            case 0:
                return random_();
            case 1:
                return edges.at(random_() % edges.size());
            case 2:
                return random_() & 0x0003000f0007001f;
            case 3:
                return std::bit_cast<u64>(static_cast<double>(as_signed(random_(), 24)));
            default:
                return std::bit_cast<u64>(static_cast<double>(as_signed(random_())) * 0x1p-40);
        }
    }

    /// A word that may have this value, among others.
    Word disguised(u64 bits) {
        const double x = as_double(bits);
        if (std::fabs(x) >= 1 && std::fabs(x) < 0x1p24 && std::trunc(x) == x)
            return any_real(static_cast<Size>(std::fabs(x)));
        const u64 open = random_word(random_() % 3);
        switch (random_() % 4) {
            case 0:
                return known(bits);
            case 1:
                return between(bits & ~open, bits | open);
            default: {
                const bool truth = random_() % 2 == 0;
                const Word choice = truth ? either(bits ^ open, bits) : either(bits, bits ^ open);
                truths_[choice.id] = truth;
                return choice;
            }
        }
    }

    bool allows(const Word& x, u64 bits, bool with_secrets) {
        if (x.unwritten == 0xff) return true;
        if (!with_secrets) {
            // Which NaN a CPU makes of NaNs is its own affair, and the proof allows none.
            const bool is_made = std::isnan(as_double(x.bits)) && std::isnan(as_double(bits));
            return x.is_known() && (x.bits == bits || (is_made && is_on_doubles));
        }
        if (x.kind == Word::Kind::choice) {
            const bool truth = truths_.try_emplace(x.id, bits != x.bits).first->second;
            return bits == (truth ? x.bits ^ x.secret : x.bits);
        }
        if (const auto bound = bound_of(x); bound && x.holds_doubles()) {
            return std::trunc(as_double(bits)) == as_double(bits) &&
                   std::fabs(as_double(bits)) <= static_cast<double>(*bound);
        }
        return (bits & x.least()) == x.least() && (bits | x.most()) == x.most();
    }

    std::unique_ptr<Machine> machine_;
    Registers registers_;
    std::mt19937_64 random_{15};  // NOLINT(cert-msc*)
    std::map<std::uint32_t, bool> truths_;

   public:
    bool is_on_doubles = false;
};

std::vector<state> run_on_cpu(const std::vector<state>& states, const std::string& file,
                              std::vector<std::string> command) {
    std::vector<state> results = states;
    const auto size = static_cast<std::streamsize>(states.size() * sizeof(state));
    std::ofstream(file, std::ios::binary).write(reinterpret_cast<const char*>(states.data()), size);
    command.push_back(file);
    const auto [succeeded, output] = check::run_program(command);
    if (!succeeded) throw std::runtime_error("the harness failed: " + output);
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(results.data()), size);
    return results;
}

/// Returns whether the CPU has its instructions.
bool test_case(Tester& tester, const Case& c, std::span<const state> before,
               std::span<const state> after) {
    const Instruction& first = tester.machine().instruction_at(c.start);
    if (before.empty())
        throw std::runtime_error(first.text + ": the interpreter refuses every trial");
    if (after[0].code == 0) return false;
    tester.machine().mode.bits ^= tester.machine().modes.bits;
    tester.is_on_doubles = !tester.run(c, before[0], false);
    tester.machine().mode.bits ^= tester.machine().modes.bits;
    for (std::size_t k = 0; k < 3 * before.size(); ++k) {
        const bool with_secrets = k % 3 != 0;
        if (!tester.run(c, before[k / 3], with_secrets)) continue;
        const std::string difference = tester.difference(after[k / 3], with_secrets);
        if (!difference.empty())
            throw std::runtime_error(first.text + (with_secrets ? ", on secrets: " : ": ") +
                                     difference);
    }
    return true;
}

}  // namespace

void test_instructions(const std::string& program, std::vector<std::string> command) {
    const Image image(program);
    Tester tester(image);
    std::vector<std::pair<Case, std::size_t>> cases;
    std::vector<state> states;
    for (const auto& [name, symbol] : image.symbols()) {
        if (!name.starts_with("case_")) continue;
        const Case c{symbol.address, symbol.address + symbol.size};
        const std::size_t first = states.size();
        for (int trial = 0; trial < trials; ++trial) {
            if (const state s = tester.random_state(c, trial); tester.run(c, s, false))
                states.push_back(s);
        }
        cases.emplace_back(c, states.size() - first);
    }
    const std::vector<state> results = run_on_cpu(states, program + ".states", std::move(command));

    const auto names = tester.machine().rule_names();
    std::set<std::string> without_a_case(names.begin(), names.end());
    std::size_t done = 0;
    int lacking = 0;
    int failures = 0;
    for (const auto& [c, count] : cases) {
        try {
            lacking += test_case(tester, c, std::span(states).subspan(done, count),
                                 std::span(results).subspan(done, count))
                           ? 0
                           : 1;
        } catch (const std::exception& error) {
            std::cerr << error.what() << '\n';
            ++failures;
        }
        done += count;
        for (u64 at = c.start; at < c.end; at += tester.machine().instruction_at(at).length) {
            without_a_case.erase(tester.machine().instruction_at(at).rule_name());
        }
    }
    if (failures > 0) throw std::runtime_error(std::to_string(failures) + " cases fail");
    std::cout << cases.size() - lacking << " cases agree, and this CPU lacks " << lacking
              << "\nrules without a case:";
    for (const std::string& name : without_a_case) std::cout << ' ' << name << ',';
    std::cout << '\n';
}

}  // namespace dodeca::binary
