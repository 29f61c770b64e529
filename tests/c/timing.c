/* dodeca-timing SECONDS [CURVE [BACKEND]]
 *
 * A fixed-against-random test of running time. Each backend gets SECONDS on each curve. The fixed
 * inputs are zero, infinity and 1, where a shortcut is most likely.
 *
 * A sample is the difference between a fixed and a random call, made one after the other in random
 * order. So a drift in the machine's speed cancels. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for clock_gettime. */
#include <math.h>
#include <string.h>
#include <time.h>

#include "operations.h"

enum { pool_size = 16, fewest_samples = 150, most_samples = 1 << 20 };

/* Chance does not reach this value of Student's t, even in thousands of tests. */
static const double threshold = 10;

typedef struct {
    double t;
    double resolution; /* the least difference that would reach the threshold, as a fraction */
    size_t samples;
} finding;

static double now_ns(void) {
    struct timespec t;
    CHECK(clock_gettime(CLOCK_MONOTONIC, &t) == 0);
    return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

static int by_size(const void* a, const void* b) {
    const double difference = fabs(*(const double*)a) - fabs(*(const double*)b);
    return (difference > 0) - (difference < 0);
}

/* Tests whether the mean of the samples is zero. A call takes `ns`. */
static finding student(const double* samples, size_t count, double ns) {
    const double n = (double)count;
    double mean = 0;
    double variance = 0;
    for (size_t k = 0; k < count; ++k) mean += samples[k] / n;
    for (size_t k = 0; k < count; ++k) variance += pow(samples[k] - mean, 2) / (n - 1);
    const double error = sqrt(fmax(variance, 1) / n); /* The clock counts whole nanoseconds. */
    return (finding){fabs(mean) / error, threshold * error / ns, count};
}

/* An interruption makes a huge sample, so the smallest 50% and 90% are tested as well as all. */
static finding judge(double* samples, size_t count, double ns) {
    qsort(samples, count, sizeof *samples, by_size);
    const finding most = student(samples, count * 9 / 10, ns);
    const double t = fmax(student(samples, count / 2, ns).t, student(samples, count, ns).t);
    return (finding){fmax(t, most.t), most.resolution, count};
}

/* Both classes read the same memory and write the same memory, so that caches cannot tell them
 * apart. */
static void load(buffer to, buffer from, bool is_random) {
    volatile const uint8_t hidden = is_random ? 0xff : 0;
    const uint8_t mask = hidden;
    for (size_t k = 0; k < to.size; ++k) to.data[k] ^= mask & (to.data[k] ^ from.data[k]);
}

typedef struct {
    subject fixed, pool[pool_size], staged;
} inputs;

static void stage(const inputs* all, kind k, size_t choice, bool is_random) {
    for (int n = 0; n < 2; ++n) {
        load(all->staged.samples[n][k], all->fixed.samples[n][k], true);
        load(all->staged.samples[n][k], all->pool[choice].samples[n][k], is_random);
    }
}

/* A list of pairs has both kinds of second point. */
static bool reads(const operation* op, kind k) {
    const bool takes_pairs = op->in[0] == g1 && (op->in[1] == g2 || op->in[1] == prepared);
    return k == op->in[0] || k == op->in[1] || (takes_pairs && (k == g2 || k == prepared));
}

static double time_call(const operation* op, const arguments* x, const inputs* all, size_t choice,
                        bool is_random) {
    for (kind k = g1; k < verdict; ++k) {
        if (reads(op, k)) stage(all, k, choice, is_random);
    }
    const double start = now_ns();
    const dodeca_status status = op->run(x);
    const double ns = now_ns() - start;
    CHECK_FOR(op, status == DODECA_OK);
    return ns;
}

static finding measure(const operation* op, const inputs* all, double seconds) {
    static double samples[most_samples];
    static uint64_t state = 1;
    const arguments x = arguments_for(op, &all->staged);
    const double end = now_ns() + seconds * 1e9;
    double fastest = INFINITY;
    size_t count = 0;
    while (count < fewest_samples || (count < most_samples && now_ns() < end)) {
        const unsigned first = next_random(&state) >> 31U;
        const size_t choice = next_random(&state) % pool_size;
        double ns[2];
        for (unsigned k = 0; k < 2; ++k) ns[k ^ first] = time_call(op, &x, all, choice, k ^ first);
        samples[count++] = ns[1] - ns[0];
        fastest = fmin(fastest, ns[1]);
    }
    free(x.out.data);
    return judge(samples, count, fastest);
}

/* The control: a multiplication with one more addition unless the scalar's low byte is zero. */
static dodeca_status multiply_vartime(const arguments* x) {
    dodeca_g1* out = (void*)x->out.data;
    const dodeca_g1* a = (const void*)x->in[0].data;
    const buffer k = x->in[1];
    if (k.data[k.size - 1] != 0) OK(dodeca_g1_add(x->curve, out, a, a));
    return dodeca_g1_mul(x->curve, out, a, k.data, k.size);
}
static const operation control = {"planted leak", multiply_vartime, g1, {g1, scalar}, false};

static bool differs(const operation* op, const inputs* all, double seconds) {
    const finding f = measure(op, all, seconds);
    printf("%-10s %-15s %-21s %8zu %7.1f %9.3f%%%s\n", all->fixed.info.curve,
           all->fixed.info.backend, op->name, f.samples, f.t, 100 * f.resolution,
           f.t > threshold ? "  differs" : "");
    CHECK(fflush(stdout) == 0);
    return f.t > threshold;
}

static bool is_measured(const operation* op) {
    return op->in[0] != nothing && !op->is_long && !is_vartime(op);
}

/* Returns how many operations differ. */
static int test_backend(dodeca_curve curve, double seconds) {
    inputs all = {.fixed = new_subject(curve, 0), .staged = new_subject(curve, 0)};
    for (int k = 0; k < pool_size; ++k) all.pool[k] = new_subject(curve, k + 1);
    int shares = 1;
    const operation* end = operations + operation_count(&all.fixed);
    for (const operation* op = operations; op < end; ++op) shares += is_measured(op);

    int failures = 0;
    for (const operation* op = operations; op < end; ++op) {
        if (is_measured(op)) failures += differs(op, &all, seconds / shares);
    }
    if (!differs(&control, &all, seconds / shares)) {
        printf("The planted leak was missed. Use a quieter machine or more seconds.\n");
        ++failures;
    }
    for (int k = 0; k < pool_size; ++k) free_subject(&all.pool[k]);
    free_subject(&all.fixed);
    free_subject(&all.staged);
    return failures;
}

int main(int argc, char** argv) {
    char* rest = argv[0];
    const double seconds = argc > 1 ? strtod(argv[1], &rest) : 0;
    if (argc > 4 || !(seconds > 0) || *rest != '\0') {
        (void)fprintf(stderr, "usage: %s SECONDS [CURVE [BACKEND]]\n", argv[0]);
        return 2;
    }
    dodeca_curve named;
    const dodeca_status status = argc > 2 ? dodeca_curve_init(&named, argv[2], argv[3]) : DODECA_OK;
    if (status != DODECA_OK) {
        (void)fprintf(stderr, "%s\n", dodeca_status_message(status));
        return 2;
    }
    printf("%-10s %-15s %-21s %8s %7s %10s\n", "curve", "backend", "operation", "samples", "|t|",
           "resolution");
    int failures = 0;
    for (size_t c = 0; dodeca_curve_at(c); ++c) {
        const char* name = dodeca_curve_at(c);
        if (argc > 2 && strcmp(name, argv[2]) != 0) continue;
        for (size_t b = 0; dodeca_backend_at(name, b); ++b) {
            const char* backend = dodeca_backend_at(name, b);
            if (argc > 3 && strcmp(backend, argv[3]) != 0) continue;
            failures += test_backend(curve_named(name, backend), seconds);
        }
    }
    if (failures == 0) printf("Only the planted leak differs.\n");
    if (failures > 0) printf("%d tests failed.\n", failures);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
