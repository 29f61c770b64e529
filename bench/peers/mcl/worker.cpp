// mcl's side of compare.py. mcl holds one curve at a time, so the arguments give it:
// the name, u, b, the real part of ξ, and the generators in mcl's notation.
#include <mcl/bn.hpp>
#include <stdexcept>
#include <vector>

#include "serve.hpp"

int main(int argc, char** argv) {
    const std::vector<std::string> args(argv + 1, argv + argc);
    const std::map<std::string, mcl::CurveParam> known{
        {"bn254n", mcl::BN254}, {"alt_bn128", mcl::BN_SNARK1}, {"bn462", mcl::BN462}};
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
    Subjects subjects{{prefix + "pairing", [&] { mcl::pairing(e, p, q); }}};
    std::vector<mcl::G1> ps{p, p + p, p + p + p, p + p + p + p};
    for (mcl::G1& point : ps) point.normalize();
    const std::vector<mcl::G2> qs(4, q);
    mcl::Fr scalar;
    mcl::Fr::pow(scalar, 3, 200);
    mcl::G1 product1;
    mcl::G2 product2;
    if (name == "alt_bn128") {
        subjects[prefix + "check of 4"] = [&] {
            mcl::millerLoopVec(e, ps.data(), qs.data(), ps.size());
            mcl::finalExp(e, e);
        };
        subjects[prefix + "G1 multiplication"] = [&] { mcl::G1::mul(product1, p, scalar); };
        subjects[prefix + "G2 multiplication"] = [&] { mcl::G2::mul(product2, q, scalar); };
    }
    serve(subjects);
}
