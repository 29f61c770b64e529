// dodeca's side of compare.py for Groth16 in C, from bytes. Whoever knows the secrets of a set-up
// can make proofs, as in examples/toy_proofs.py.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <random>
#include <string>
#include <vector>

#include "dodeca.h"
#include "mcl/serve.hpp"

namespace {

using Bytes = std::vector<std::uint8_t>;

constexpr std::size_t proofs = 200;
constexpr std::size_t word_bytes = DODECA_GROTH16_INPUT_BYTES;

void require(dodeca_status status) {
    if (status != DODECA_OK) std::abort();
}

class Circuit {
   public:
    Circuit(const char* curve_name, std::size_t inputs) {
        require(dodeca_curve_init(&curve_, curve_name, nullptr));
        require(dodeca_curve_info(&curve_, &info_));
        Bytes plain(curve_name, curve_name + std::string(curve_name).size());
        plain.resize(16);
        append_g1(plain, alpha_ = next());
        for (dodeca_scalar* secret : {&beta_, &gamma_, &delta_}) append_g2(plain, *secret = next());
        plain.insert(plain.end(), {0, 0, 0, static_cast<std::uint8_t>(inputs + 1)});
        while (ic_.size() <= inputs) append_g1(plain, ic_.emplace_back(next()));
        plain.insert(plain.end(), {0, 0, 0, 0});

        const std::size_t size = dodeca_groth16_key_size(plain.data(), plain.size(), 0);
        memory_.resize(size / 8 + 1);
        require(dodeca_groth16_key_init_vartime(&curve_, key(), size, plain.data(), plain.size(), 0,
                                                nullptr));
        scratch_.resize(dodeca_groth16_scratch(key(), proofs));
        while (claims_.size() < proofs) prove();
    }

    void verify_next() {
        require(dodeca_groth16_verify(key(), &claims_[calls_++ % proofs], scratch_.data(),
                                      scratch_.size(), nullptr));
    }

    void verify_all() {
        std::array<dodeca_status, proofs> verdicts{};
        require(dodeca_groth16_verify_many(key(), verdicts.data(), claims_.data(), proofs, nullptr,
                                           scratch_.data(), scratch_.size()));
    }

   private:
    dodeca_groth16_key* key() { return reinterpret_cast<dodeca_groth16_key*>(memory_.data()); }

    dodeca_scalar next() {
        std::array<std::uint8_t, 2 * word_bytes> bytes{};
        std::ranges::generate(bytes, std::ref(random_));
        dodeca_scalar x;
        require(dodeca_scalar_reduce(&curve_, &x, bytes.data(), bytes.size()));
        return x;
    }

    template <class... Scalars>
    dodeca_scalar apply(auto function, const Scalars&... scalars) const {
        dodeca_scalar out;
        require(function(&curve_, &out, &scalars...));
        return out;
    }

    [[nodiscard]] Bytes word(const dodeca_scalar& x) const {
        Bytes bytes(word_bytes);
        require(dodeca_scalar_encode(&curve_, bytes.data(), bytes.size(), &x));
        return bytes;
    }

    void append_g1(Bytes& out, const dodeca_scalar& x) const {
        dodeca_g1 p;
        out.resize(out.size() + info_.g1_bytes);
        require(dodeca_g1_generator(&curve_, &p));
        require(dodeca_g1_mul(&curve_, &p, &p, word(x).data(), word_bytes));
        require(dodeca_g1_encode(&curve_, &out[out.size() - info_.g1_bytes], info_.g1_bytes, &p));
    }

    void append_g2(Bytes& out, const dodeca_scalar& x) const {
        dodeca_g2 q;
        out.resize(out.size() + info_.g2_bytes);
        require(dodeca_g2_generator(&curve_, &q));
        require(dodeca_g2_mul(&curve_, &q, &q, word(x).data(), word_bytes));
        require(dodeca_g2_encode(&curve_, &out[out.size() - info_.g2_bytes], info_.g2_bytes, &q));
    }

    /// Solves ab = αβ + γ·Σxᵢ·icᵢ + δc for c.
    void prove() {
        const auto times = [&](const auto& x, const auto& y) {
            return apply(dodeca_scalar_mul, x, y);
        };
        Bytes& inputs = files_.emplace_back();
        dodeca_scalar sum = ic_[0];
        for (std::size_t k = 1; k < ic_.size(); ++k) {
            const dodeca_scalar x = next();
            std::ranges::copy(word(x), std::back_inserter(inputs));
            sum = apply(dodeca_scalar_add, sum, times(x, ic_[k]));
        }
        const dodeca_scalar a = next();
        const dodeca_scalar b = next();
        const dodeca_scalar known =
            apply(dodeca_scalar_add, times(alpha_, beta_), times(gamma_, sum));
        Bytes& proof = files_.emplace_back();
        append_g1(proof, a);
        append_g2(proof, b);
        append_g1(proof, times(apply(dodeca_scalar_sub, times(a, b), known),
                               apply(dodeca_scalar_inv, delta_)));
        claims_.push_back({proof.data(), proof.size(), inputs.data(), ic_.size() - 1});
    }

    dodeca_curve curve_{};
    dodeca_info info_{};
    std::mt19937 random_;  // NOLINT(cert-*): the same on every run.
    dodeca_scalar alpha_{}, beta_{}, gamma_{}, delta_{};
    std::vector<dodeca_scalar> ic_;
    std::vector<std::uint64_t> memory_;
    Bytes scratch_;
    std::deque<Bytes> files_;
    std::vector<dodeca_groth16_claim> claims_;
    std::size_t calls_ = 0;
};

}  // namespace

int main() {
    std::deque<Circuit> circuits;
    Subjects subjects;
    for (const char* curve : {"alt_bn128", "bls12_381"}) {
        Circuit& one = circuits.emplace_back(curve, 1);
        Circuit& ten = circuits.emplace_back(curve, 10);
        const std::string name = std::string("dodeca in C;") + curve + ";Groth16, ";
        subjects[name + "one input"] = {[&one] { one.verify_next(); }};
        subjects[name + "ten inputs"] = {[&ten] { ten.verify_next(); }};
        subjects[name + "each of 200"] = {[&one] { one.verify_all(); }, proofs};
    }
    serve(subjects);
}
