/* Arithmetic on scalars as big-endian bytes, so that each operation is one call from Go. */
#include "dodeca.h"

enum { scalar_size = 32 };

typedef enum { scalar_add, scalar_sub, scalar_mul, scalar_inv } scalar_operation;

/* The operands may be r or more, since gob writes into a Scalar unchecked. */
static inline dodeca_status scalar_operands(const dodeca_curve* curve, dodeca_scalar* x,
                                            dodeca_scalar* y, const uint8_t* a, const uint8_t* b) {
    const dodeca_status status = dodeca_scalar_reduce(curve, x, a, scalar_size);
    return status ? status : dodeca_scalar_reduce(curve, y, b, scalar_size);
}

/* Sets a to the result. The inverse is that of b. */
static inline dodeca_status scalar_apply(const dodeca_curve* curve, scalar_operation operation,
                                         uint8_t* a, const uint8_t* b) {
    dodeca_scalar x, y;
    dodeca_status status = scalar_operands(curve, &x, &y, a, b);
    if (status) return status;
    switch (operation) {
        case scalar_add:
            status = dodeca_scalar_add(curve, &x, &x, &y);
            break;
        case scalar_sub:
            status = dodeca_scalar_sub(curve, &x, &x, &y);
            break;
        case scalar_mul:
            status = dodeca_scalar_mul(curve, &x, &x, &y);
            break;
        case scalar_inv:
            status = dodeca_scalar_inv(curve, &x, &y);
            break;
    }
    return status ? status : dodeca_scalar_encode(curve, a, scalar_size, &x);
}

static inline dodeca_status scalar_equal(const dodeca_curve* curve, int* out, const uint8_t* a,
                                         const uint8_t* b) {
    dodeca_scalar x, y;
    const dodeca_status status = scalar_operands(curve, &x, &y, a, b);
    return status ? status : dodeca_scalar_equal(curve, out, &x, &y);
}
