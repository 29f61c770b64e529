// Finds the kernels of an entry by their symbols, and gives each its contract.
#include "integers/kernels.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "chosen_curves.hpp"
#include "dispatch/table.hpp"
#include "integers/contracts.hpp"

namespace dodeca::integers {
namespace {

Int from_limbs(std::span<const u64> limbs) {
    Int x;
    mpz_import(x.get_mpz_t(), limbs.size(), -1, sizeof(u64), 0, 0, limbs.data());
    return x;
}

Int from_signed_limbs(std::span<const u64> limbs) {
    return from_limbs(limbs) - (Int(limbs.back() >> 63U) << 64 * limbs.size());
}

template <std::size_t Parts, std::size_t N>
Split split_of(const dodeca::Split<Parts, N>& source) {
    Split split{.bits = source.bits};
    for (const auto& ratio : source.ratios) split.ratios.push_back(from_limbs(ratio));
    for (const auto& row : source.basis) {
        split.basis.emplace_back();
        for (const auto& entry : row) split.basis.back().push_back(from_signed_limbs(entry));
    }
    return split;
}

template <class... C>
Curve curve_named(const std::string& name) {
    const std::map<std::string, Curve> all{
        {C::name,
         {from_limbs(C::p), from_limbs(C::r), C::i_squared, C::xi_re, C::xi_im,
          from_limbs(C::g1[0][0]), from_limbs(C::g1[1][0]), from_limbs(C::cube_root_of_one[0]),
          split_of(C::g1_split), split_of(C::frobenius_split)}}...};
    return all.at(name);
}

/// Such as "mont::PortableWords::add". It has neither a result nor the arguments of templates.
std::string plain_name(const std::string& demangled) {
    std::string name;
    int depth = 0;
    for (const char c : demangled) {
        if (c == '(' && depth == 0) break;
        depth += c == '<' ? 1 : 0;
        if (depth == 0) name += c;
        depth -= c == '>' ? 1 : 0;
    }
    return name.substr(name.find("dodeca::") + std::strlen("dodeca::"));
}

std::string demangled(const std::string& symbol) {
    const std::unique_ptr<char, decltype(&std::free)> text(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    return text ? text.get() : "dodeca::" + symbol;
}

/// The name of a C++ kernel's contract, if this function is a kernel.
std::optional<std::string> contract_of(const std::string& symbol, const Curve& curve) {
    const std::array scopes{"_ZN6dodeca4mont13PortableWordsI", "_ZN6dodeca4mont9FpKernelsI",
                            "_ZN6dodeca7ModuloRI", "_ZN6dodeca8DivstepsI",
                            "_ZN6dodeca14split_exponentI"};
    if (std::ranges::none_of(scopes, [&](const char* x) { return symbol.starts_with(x); }))
        return {};
    const std::string whole = demangled(symbol);
    const std::string name = plain_name(whole);
    const auto has = [&](const std::string& part) { return whole.find(part) != std::string::npos; };
    const std::string form =
        has(" " + std::to_string(2 * curve.limbs() + 1) + "ul> const&") ? "_wide" : "";
    const std::map<std::string, std::string> contracts{
        {"mont::PortableWords::add", "add" + form},
        {"mont::PortableWords::sub", "sub" + form},
        {"mont::PortableWords::scale", "scale_wide"},
        {"mont::PortableWords::mul", "mul"},
        {"mont::PortableWords::reduce", "reduce"},
        {"mont::FpKernels::from_integer", "from_integer"},
        {"mont::FpKernels::to_integer", "to_integer"},
        {"ModuloR::multiply", "product"},
        {"Divsteps::run_batch", "batch of divsteps"},
        {"Divsteps::Inversion::advance", "transition of divsteps"},
        {"split_exponent", has(" 2ul>(") ? "split in two" : "split in four"}};
    const auto found = contracts.find(name);
    // All of `mont` are kernels. The other classes also have helpers, and loops over their kernels.
    if (found == contracts.end())
        return name.starts_with("mont::") ? std::optional(name) : std::nullopt;
    // The compiler may have given a clone other arguments.
    return symbol.find('.') == std::string::npos ? found->second : "clone of " + found->second;
}

/// An entry, and its kernels by the names of their contracts.
class Kernels {
   public:
    Kernels(const binary::Image& image, const binary::Entry& entry)
        : decoder_(binary::Machine::of(image)),
          curve_(curve_named<DODECA_CURVES>(entry.curve.name)),
          order_{.p = curve_.r} {
        api::Table table{};
        std::memcpy(&table, image.bytes_at(entry.table).data(), sizeof table);
        std::string name = std::string(entry.curve.name) + "_" + entry.backend;
        std::ranges::replace(name, '-', '_');

        find_compiled("CurveOf_" + name + "E", curve_, "");
        expect("batch of divsteps", prove_batch_of_divsteps);
        expect("transition of divsteps", prove_transition);
        expect("split in four", split_contract(4));
        expect("split in two", split_contract(2), table.g1.chains != nullptr);
        if (table.points == nullptr) return;  // It computes with doubles.

        const bool has_assembly = find_assembled("dodeca_" + name + "_");
        for (const auto& [kernel, contract] : montgomery_contracts()) {
            const bool is_optional = kernel.ends_with("_loosely") ||
                                     (kernel.starts_with("fp2_") && !has_assembly) ||
                                     (kernel == "fp2_sqr" && curve_.i_squared != -1);
            expect(kernel, contract, !is_optional);
        }

        // All backends of a curve share these. They go with mont-portable, which every build has.
        if (has_assembly) return;
        const std::string curve = entry.curve.name;
        find_compiled("7ModuloRINS_6curves" + std::to_string(curve.size()) + curve + "E", order_,
                      " modulo r");
        expect("batch of divsteps modulo r", prove_batch_of_divsteps);
        expect("transition of divsteps modulo r", prove_transition);
        expect("product modulo r", padded_product_contract(DODECA_LIMBS));
    }

    void prove(std::vector<check::Step>& steps, const std::string& wanted) const {
        for (const std::string& name : names_) {
            const std::string step = "value of " + name;
            if (step.find(wanted) != std::string::npos)
                steps.push_back({step, "kernel", 0, failure_of(name)});
        }
    }

   private:
    void expect(const std::string& name, const Contract& contract, bool is_needed = true) {
        contracts_[name] = contract;
        if (is_needed) names_.insert(name);
    }

    void add(const std::string& name, const Kernel& kernel) {
        names_.insert(name);
        found_.emplace(name, kernel);
    }

    /// Those whose symbols hold `mark`.
    void find_compiled(const std::string& mark, const Curve& curve, const std::string& suffix) {
        for (const auto& [symbol, where] : decoder_->image.symbols()) {
            if (symbol.find(mark) == std::string::npos) continue;
            if (const auto name = contract_of(symbol, curve))
                add(*name + suffix, {decoder_.get(), &curve, where.address, false});
        }
    }

    /// Whether there are any. One that is called is needed, even if it is optional.
    bool find_assembled(const std::string& prefix) {
        const std::size_t before = found_.size();
        for (const auto& [symbol, where] : decoder_->image.symbols()) {
            if (symbol.starts_with(prefix) && !symbol.ends_with(".end"))
                add(symbol.substr(prefix.size()), {decoder_.get(), &curve_, where.address, true});
        }
        for (const auto& [address, symbol] : decoder_->image.imports()) {
            if (symbol.starts_with(prefix)) names_.insert(symbol.substr(prefix.size()));
        }
        return found_.size() > before;
    }

    /// Of each copy of the kernel.
    [[nodiscard]] std::string failure_of(const std::string& name) const {
        const auto [first, end] = found_.equal_range(name);
        if (first == end) return "the library lacks this kernel, or has inlined it\n";
        if (!contracts_.contains(name)) return "this kernel has no contract\n";
        for (auto copy = first; copy != end; ++copy) {
            const Kernel& kernel = copy->second;
            try {
                in_each_case([&] { contracts_.at(name)(kernel); });
            } catch (const Unproved& failure) {
                return failure.what() +
                       place_of(failure.place != 0 ? failure.place : kernel.address);
            } catch (const binary::Refusal& refusal) {
                return refusal.what() + place_of(kernel.address);
            }
        }
        return "";
    }

    [[nodiscard]] std::string place_of(u64 address) const {
        std::string text = "\n    " + binary::hexadecimal(address) + ": " +
                           decoder_->instruction_at(address).text + "\n    in " +
                           decoder_->image.function_at(address) + "\n";
        const char* label = "    at ";
        for (const std::string& line : decoder_->image.lines_at(address)) {
            text += std::exchange(label, "    inlined at ") + line + "\n";
        }
        return text;
    }

    std::unique_ptr<binary::Machine> decoder_;
    Curve curve_, order_;
    std::set<std::string> names_;
    std::multimap<std::string, Kernel> found_;
    std::map<std::string, Contract> contracts_;
};

}  // namespace

void prove_kernels(std::vector<check::Step>& steps, const binary::Image& image,
                   const binary::Entry& entry, const std::string& wanted) {
    Kernels(image, entry).prove(steps, wanted);
}

}  // namespace dodeca::integers
