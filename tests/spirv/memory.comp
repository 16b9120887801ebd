#version 460
layout(local_size_x = 16) in;
layout(std430, binding = 0) readonly buffer Numbers { vec4 numbers[]; };
layout(std430, binding = 1) buffer Results { vec4 results[16][64]; };

uint count = 0;

void keep(vec4 result)
{
    results[gl_LocalInvocationIndex][count++] = result;
}

struct Part {
    vec3 place;
    float weights[3];
    mat2x3 turn;
};

layout(std140, binding = 2) uniform Parts {
    layout(offset = 32) Part parts[2];
    layout(row_major) mat3x2 rows[2];
} blocks[2];

layout(binding = 0, offset = 4) uniform atomic_uint counters[2];
layout(location = 3) uniform float table[6] = float[](1, 2, 3, 5, 8, 13);
layout(location = 9) uniform bool is_set = true;

shared Part passed[16];
shared int total;

void main()
{
    int own = int(gl_LocalInvocationID.x), steady = int(gl_NumWorkGroups.x);
    Part part = blocks[steady].parts[own % 2];
    keep(vec4(part.place, part.weights[own % 3]));
    keep(vec4(part.turn[own % 2], blocks[0].parts[1].turn[1][own % 3]));
    keep(vec4(blocks[1].rows[own % 2][own % 3], blocks[0].rows[1] * part.place));
    keep(vec4(table[own % 6], is_set, numbers.length(), gl_GlobalInvocationID.x + gl_WorkGroupSize.x));

    float many[12];
    bool flags[7];
    vec2 few[2] = vec2[](vec2(1), vec2(2));
    for (int i = 0; i < 12; i++) {
        many[(i + own) % 12] = numbers[i].x;
        flags[i % 7] = i > own;
    }
    const int primes[] = int[](2, 3, 5, 7, 11, 13);
    int changed[6] = primes;
    changed[own % 6] = 1;
    for (int i = 0; i < own; i++)
        many[3] += primes[i % 6] * changed[i / 3];
    few[own % 2].y = many[3];
    keep(vec4(many[own % 12], few[0].y, few[own / 8].y, flags[own % 7]));

    if (own == 0)
        total = 0;
    passed[own] = part;
    passed[own].weights[1] = own;
    barrier();
    atomicAdd(total, own);
    atomicCounterIncrement(counters[own % 2]);
    atomicCounterAdd(counters[1], 3);
    memoryBarrier();
    barrier();
    keep(vec4(passed[15 - own].weights[1], passed[own / 2].turn[1].z, total, atomicCounter(counters[1])));
    barrier();
    if (own == 0)
        keep(vec4(atomicCompSwap(total, 120, -4), atomicMin(total, 2), total, atomicCounterDecrement(counters[0])));
}
