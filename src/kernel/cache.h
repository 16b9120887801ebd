/* The process's compiled kernels, by key. It is bounded, and forgets the least recently used. */
#pragma once

#include "jit/code.h"

typedef struct KernelKind {
    const char *name;
    size_t key_size; /* keys are compared as bytes, so zero their padding */
    /* `source` is what the key stands for but cannot hold, such as a shader. */
    void (*build)(IrBuilder *b, const void *key, const void *source);
} KernelKind;

/* A new reference to the kernel, compiled now if need be. NULL when memory has run out. */
Code *kernel_get(const KernelKind *kind, const void *key, const void *source);
