// dodeca's side of compare.py.
#include <cstdlib>

#include "dodeca.h"
#include "serve.hpp"

int main() {
    const auto require = [](dodeca_status status) {
        if (status != DODECA_OK) std::abort();
    };
    Subjects subjects;
    for (std::size_t c = 0; const char* name = dodeca_curve_at(c); ++c) {
        for (std::size_t b = 0; const char* backend = dodeca_backend_at(name, b); ++b) {
            dodeca_curve curve;
            dodeca_g1 p;
            dodeca_g2 q;
            require(dodeca_curve_init(&curve, name, backend));
            require(dodeca_g1_generator(&curve, &p));
            require(dodeca_g2_generator(&curve, &q));
            subjects[std::string("dodeca:") + backend + "," + name] = [=] {
                dodeca_gt e;
                require(dodeca_pair(&curve, &e, &p, &q));
            };
        }
    }
    serve(subjects);
}
