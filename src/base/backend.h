/* The ways in which this kind of CPU can run kernels. */
#pragma once

/* From the slowest to the fastest. */
typedef enum Backend {
    BACKEND_INTERPRETER,
    BACKEND_NARROW, /* machine code for 8 lanes: AVX2 or NEON */
    BACKEND_WIDE,   /* and for 16: AVX-512 */
    BACKEND_COUNT
} Backend;

/* Empty for one that this kind of CPU never has. */
extern const char *const backend_names[BACKEND_COUNT];
extern const char backend_choices[]; /* the names, as a phrase */

/* The fastest that the CPU has the instructions for. */
Backend backend_of_cpu(void);
