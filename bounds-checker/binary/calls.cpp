// The proof of each function of dodeca.h. The functions of the tables have their own steps, so here
// they have stand-ins, which hold each call to its contract.
#include <mutex>
#include <set>

#include "binary/parameters.hpp"
#include "binary/reals.hpp"
#include "binary/steps.hpp"
#include "binary/verdicts.hpp"
#include "dispatch/cpu.hpp"

namespace dodeca::binary {
namespace {

/// What a call finds, apart from its arguments.
struct Surroundings {
    u64 mode;
    Machine::System system;
};

/// Most runs have each of the caller's mode bits wrong, and the system has everything.
Surroundings usual(const Machine::Modes& modes) { return {modes.right ^ modes.bits, {}}; }

/// The right modes, each of their bits wrong alone, and systems that lack something.
std::vector<Surroundings> unusual(const Machine::Modes& modes) {
    std::vector<Surroundings> all{{modes.right, {}}};
    for (u64 rest = modes.bits; rest != 0; rest &= rest - 1)
        all.push_back({modes.right ^ (rest & (0 - rest)), {}});
    const u64 wrong = usual(modes).mode;
    all.push_back({wrong, {.features = 0, .has_threads = false}});
    all.push_back({wrong, {.features = api::wider_vectors, .has_entropy = false}});
    return all;
}

/// The functions that have passed on a curve. Bytes are read by the same code whatever the backend,
/// so its other entries need not try all their lengths again.
class Swept {
   public:
    using Name = std::pair<const Image*, std::string>;

    void add(const Name& name) {
        const std::scoped_lock lock(mutex_);
        names_.insert(name);
    }
    bool has(const Name& name) {
        const std::scoped_lock lock(mutex_);
        return names_.contains(name);
    }

   private:
    std::mutex mutex_;
    std::set<Name> names_;
};

Swept& swept() {
    static Swept all;
    return all;
}

class CallProver {
   public:
    CallProver(const Image& image, const Entry& entry)
        : entry_(entry), machine_(Machine::of(image)), handles_(*machine_, entry, data_) {
        Machine& m = *machine_;
        start_reals({});
        for (const Entry& other : entries_in(image)) {
            for (const TableCall& call : calls_of(image, other)) {
                m.replace(call.function, [this, call] {
                    has_entered_ = true;
                    stand_in(*machine_, call, data_);
                });
            }
        }
        if (image.symbols().contains("dodeca_declassify"))
            m.replace(image.address_of("dodeca_declassify"), [this] { declassify(); });
    }

    /// Nothing, if the function does not serve this curve.
    std::optional<check::Step> prove(const Declaration& function) {
        check::Step step{function.name, "call", 0, ""};
        for (const bool with_summaries : {true, false}) {
            machine_->summaries.are_used = with_summaries;
            try {
                run_all(function);
                step.failure.clear();
                swept().add(name_of(function));
                break;
            } catch (const Unsupported&) {
                return {};
            } catch (const Refusal& refusal) {
                step.failure = explain(*machine_, refusal, choices_.notes());
            }
        }
        return step;
    }

   private:
    void declassify() {
        Machine& m = *machine_;
        m.summaries.abandon();
        const Word bits = m.argument(0);
        if (bits.unwritten != 0) refuse_to_depend(bits, "a verdict");
        m.give(bits.is_known() ? bits : known(verdicts_.decide(m.callers()) ? all_bits : 0));
    }

    void run_all(const Declaration& function) {
        choices_ = {};
        verdicts_ = {};
        statuses_.clear();
        has_worked_ = false;
        do {
            run_with_these_choices(function);
        } while (choices_.next());
        if (has_worked_) return;
        // The precompiles of alt_bn128 say so in their own way.
        if (statuses_.contains(DODECA_ERROR_UNSUPPORTED_CURVE) ||
            (function.is_named("eth_ec") && std::string_view(entry_.curve.name) != "alt_bn128") ||
            (function.name == "dodeca_eth_init" &&
             statuses_.contains(DODECA_ERROR_BACKEND_UNAVAILABLE))) {
            throw Unsupported();
        }
        throw Refusal("no run gets past its checks, and the last status is " +
                      std::to_string(*statuses_.rbegin()));
    }

    /// Lengths vary one at a time. What works on the usual or fitting ones is run with each
    /// aliasing too, and the first of those in all surroundings.
    void run_with_these_choices(const Declaration& function) {
        const Machine::Modes& modes = machine_->modes;
        bool is_first = true;
        for (Variation variation : variations(function, Sweep::fitting)) {
            if (!works(function, variation, usual(modes), true)) continue;
            for (const Surroundings& surroundings : unusual(modes)) {
                if (!has_worked_ || (is_first && surroundings.system.features != ~0U))
                    works(function, variation, surroundings, false);
            }
            has_worked_ = true;
            is_first = false;
            for (const unsigned aliased : aliasings_for(function)) {
                variation.aliased = aliased;
                if (!works(function, variation, usual(modes), false))
                    throw Refusal("it fails if two arguments are one object");
            }
        }
        if (data_of(function) == Data::is_public) return;
        const auto sweep = [&](Sweep lengths) {
            for (const Variation& variation : variations(function, lengths))
                works(function, variation, usual(modes), false);
        };
        if (choices_.is_first_or_last() || !function.is_named("bls")) sweep(Sweep::lists);
        if (choices_.is_first_or_last() && !swept().has(name_of(function))) sweep(Sweep::bytes);
    }

    [[nodiscard]] std::vector<Variation> variations(const Declaration& function,
                                                    Sweep sweep) const {
        std::vector<Variation> list(sweep == Sweep::fitting ? 1 : 0);
        for (std::size_t k = 0; k < function.parameters.size(); ++k) {
            for (const u64 value : lengths_for(function, k, entry_.curve, sweep))
                list.push_back({k, value});
        }
        return list;
    }

    [[nodiscard]] Swept::Name name_of(const Declaration& function) const {
        return {&machine_->image, entry_.curve.name + function.name};
    }

    /// Follows each path. One must succeed, or in variable time reach a table.
    bool works(const Declaration& function, const Variation& variation,
               const Surroundings& surroundings, bool is_thorough) {
        int successes = 0;
        bool has_succeeded = false;
        verdicts_.begin(is_thorough);
        do {
            const u64 status = run(function, variation, surroundings);
            statuses_.insert(status);
            has_succeeded = status == DODECA_OK;
            if (function.takes_variable_time() && function.result == "dodeca_status")
                has_succeeded = has_entered_;
            successes += has_succeeded ? 1 : 0;
        } while (verdicts_.next(has_succeeded));
        // It tries again if the secret comes out as 0.
        if (successes > 1 && function.name != "dodeca_bls_keygen")
            throw Refusal("a secret is made public, and the status does not tell it");
        return successes > 0;
    }

    /// Returns the status, where there is one.
    u64 run(const Declaration& function, const Variation& variation,
            const Surroundings& surroundings) {
        Machine& m = *machine_;
        m.memory.clear();
        forget_conditions();
        m.mode = known(m.modes.right);
        m.system = {};
        data_ = data_of(function);
        choices_.rewind();
        verdicts_.rewind();
        const auto arguments = arguments_for(m, handles_, entry_, function, choices_, variation);

        m.mode = known(surroundings.mode);
        m.system = surroundings.system;
        m.system.is_entropy_secret = data_ == Data::is_secret;
        has_entered_ = false;
        const u64 result = Caller(m).result_of(function.name, arguments);
        if (!m.mode.is_known() || m.mode.bits != surroundings.mode)
            throw Refusal("it does not give the caller its floating-point modes back");
        if (data_ == Data::is_secret) m.require_clean_vectors();
        return function.result == "dodeca_status" ? result : u64{DODECA_OK};
    }

    const Entry& entry_;
    std::unique_ptr<Machine> machine_;
    Data data_ = Data::is_public;
    Handles handles_;

    // Of the function under way.
    Choices choices_;
    Verdicts verdicts_;
    std::set<u64> statuses_;
    bool has_worked_ = false;
    bool has_entered_ = false;  ///< a table, in this run
};

}  // namespace

void prove_calls(Steps& steps, const Image& image, const Entry& entry, const std::string& wanted) {
    std::optional<CallProver> prover;
    for (const Declaration& function : declarations()) {
        // A program's linker leaves out what it does not call.
        if (!function.is_named(wanted) || !image.symbols().contains(function.name)) continue;
        if (!prover) prover.emplace(image, entry);
        if (const auto step = prover->prove(function)) steps.push_back(*step);
    }
}

}  // namespace dodeca::binary
