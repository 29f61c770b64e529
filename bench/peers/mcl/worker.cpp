// mcl's side of compare.py. mcl holds one curve at a time, so the arguments give it:
// the name, u, b, the real part of ξ, and the generators in mcl's notation.
#include <mcl/bn.hpp>
#include <stdexcept>
#include <vector>

#include "serve.hpp"

namespace {

constexpr std::size_t inputs = 4096;
constexpr std::size_t longest = 65536;

/// Chooses one of the inputs, so that each call gets a new one.
std::size_t next() {
    static std::size_t calls = 0;
    return ++calls % inputs;
}

const std::vector<mcl::Fr>& scalars() {
    static const std::vector<mcl::Fr> all = [] {
        std::vector<mcl::Fr> random(longest + inputs);
        for (mcl::Fr& scalar : random) scalar.setByCSPRNG();
        return random;
    }();
    return all;
}

/// P, 2P, 3P and so on, in affine coordinates.
template <class Point>
std::vector<Point> progression(const Point& step, std::size_t count) {
    std::vector<Point> points{step};
    while (points.size() < count) points.push_back(points.back() + step);
    for (Point& point : points) point.normalize();
    return points;
}

template <class Point>
void add_single_points(Subjects& subjects, const std::string& prefix, const Point& generator) {
    subjects[prefix + " multiplication"].run = [generator, result = Point()]() mutable {
        Point::mul(result, generator, scalars()[next()]);
    };
    std::vector<std::string> encodings;
    for (const Point& point : progression(generator, inputs)) {
        encodings.push_back(point.getStr(mcl::IoSerialize));
    }
    subjects[prefix + " decompression"].run = [encodings, result = Point()]() mutable {
        const std::string& bytes = encodings[next()];  // mcl tests the subgroup by default.
        if (result.deserialize(bytes.data(), bytes.size()) == 0)
            throw std::runtime_error("refused");
    };
}

Subject multi_mul(const mcl::G1& generator, std::size_t count) {
    const auto run = [ps = progression(generator, count), sum = mcl::G1()]() mutable {
        mcl::G1::mulVec(sum, ps.data(), &scalars()[next()], ps.size());
    };
    return {run, static_cast<int>(count)};
}

Subject check_of_four(const mcl::G1& p, const mcl::G2& q) {
    return {[ps = progression(p, 4), qs = progression(q, 4), e = mcl::Fp12()]() mutable {
        mcl::millerLoopVec(e, ps.data(), qs.data(), ps.size());
        mcl::finalExp(e, e);
    }};
}

template <class Point>
Subject hashing(void (*hash)(Point&, const void*, std::size_t, const char*, std::size_t)) {
    return {[hash, result = Point()]() mutable {
        const std::size_t message = next();
        hash(result, &message, sizeof message, "tag", 3);
    }};
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> args(argv + 1, argv + argc);
    const std::map<std::string, mcl::CurveParam> known{{"bn254n", mcl::BN254},
                                                       {"alt_bn128", mcl::BN_SNARK1},
                                                       {"bn462", mcl::BN462},
                                                       {"bls12_381", mcl::BLS12_381}};
    const std::string& name = args.at(0);
    const mcl::CurveParam custom(args.at(1).c_str(), std::stoi(args.at(2)), std::stoi(args.at(3)),
                                 false, -1);
    mcl::initPairing(known.count(name) != 0 ? known.at(name) : custom);
    mcl::G1 p;
    mcl::G2 q;
    p.setStr(args.at(4));
    q.setStr(args.at(5));

    mcl::Fp12 e;
    mcl::Fp12 of_double;
    mcl::pairing(e, p, q);
    mcl::pairing(of_double, p + p, q);
    if (e.isOne() || of_double != e * e) throw std::runtime_error("mcl has no pairing on " + name);

    const std::string prefix = "mcl;" + name + ";";
    Subjects subjects{{prefix + "pairing", {[&] { mcl::pairing(e, p, q); }}}};
    if (name == "alt_bn128" || name == "bls12_381") {
        subjects[prefix + "check of 4"] = check_of_four(p, q);
        add_single_points(subjects, prefix + "G1", p);
        add_single_points(subjects, prefix + "G2", q);
        subjects[prefix + "G1 MSM, each of 128"] = multi_mul(p, 128);
        subjects[prefix + "G1 MSM, each of 65,536"] = multi_mul(p, longest);
    }
    if (name == "bls12_381") {  // On the BN curves, mcl's hash is not that of RFC 9380.
        if (!mcl::setMapToMode(MCL_MAP_TO_MODE_HASH_TO_CURVE)) throw std::runtime_error("no hash");
        subjects[prefix + "hash to G1"] = hashing<mcl::G1>(mcl::hashAndMapToG1);
        subjects[prefix + "hash to G2"] = hashing<mcl::G2>(mcl::hashAndMapToG2);
    }
    serve(subjects);
}
