#version 460
layout(local_size_x = 16) in;
layout(std430, binding = 0) readonly buffer Numbers { vec4 numbers[]; };
layout(std430, binding = 1) buffer Results { vec4 results[16][64]; };

// 48 variables of four words change between 48 ways out of one loop.
#define FOUR(STEP, name) STEP(name##0) STEP(name##1) STEP(name##2) STEP(name##3)
#define SIXTEEN(STEP, name) FOUR(STEP, name##0) FOUR(STEP, name##1) FOUR(STEP, name##2) FOUR(STEP, name##3)
#define ALL(STEP) SIXTEEN(STEP, a) SIXTEEN(STEP, b) SIXTEEN(STEP, c)

#define DECLARE(name) vec4 name = vec4(1);
#define CHANGE(name) name = numbers[next]; if (++next == last) break;
#define KEEP(name) results[gl_LocalInvocationIndex][kept++] = name;

void main()
{
    uint next = 0, kept = 0, last = 5 * gl_LocalInvocationIndex + 1;
    ALL(DECLARE)
    for (;;) {
        ALL(CHANGE)
    }
    ALL(KEEP)
}
