#include "kernel/state.h"

SamplePosition sample_position(unsigned samples, unsigned index)
{
    /* The standard patterns, which Vulkan and Direct3D share. */
    static const SamplePosition four[] = {{6, 2}, {14, 6}, {2, 10}, {10, 14}};
    static const SamplePosition eight[] = {{9, 5},  {7, 11}, {13, 9},  {5, 3},
                                           {3, 13}, {1, 7},  {11, 15}, {15, 1}};
    return samples == 8 ? eight[index] : samples == 4 ? four[index] : (SamplePosition){8, 8};
}
