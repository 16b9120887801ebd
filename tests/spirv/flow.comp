#version 460
layout(local_size_x = 16) in;
layout(std430, binding = 0) readonly buffer Numbers { vec4 numbers[]; };
layout(std430, binding = 1) buffer Results { vec4 results[16][64]; };

uint count = 0;

void keep(vec4 result)
{
    results[gl_LocalInvocationIndex][count++] = result;
}

int first_above(vec4 x, float limit)
{
    for (int i = 0; i < 4; i++) {
        if (x[i] > limit)
            return i;
    }
    return -1;
}

void split(float x, out float whole, inout float sum)
{
    whole = floor(x);
    if (x < 0)
        return;
    sum += x - whole;
}

float fall_through(int selector)
{
    float sum = 0;
    switch (selector) {
    case 0:
        sum += 1;
    case 1:
    case 2:
        sum += 2;
        if (selector == 2)
            break;
    case 3:
        sum += 4;
    default:
        sum += 8;
    case 5:
        sum += 16;
        break;
    case 6:
        return 32;
    case 7:
        break;
    }
    return sum;
}

void main()
{
    int own = int(gl_LocalInvocationIndex);
    vec4 x = numbers[own], sum = vec4(0);
    keep(vec4(first_above(x, 0), first_above(x, 0.7), fall_through(own), fall_through(1)));

    for (int i = 0; i < own; i++) {
        if (i % 3 == 1)
            continue;
        int j = 0;
        do {
            sum.x += numbers[i + j].y;
            if (sum.x > 2)
                break;
        } while (++j < i);
        switch (i) {
        case 2:
            continue;
        case 5:
            sum.y += 1;
        }
        if (numbers[i].z > 0.9 && own > 9)
            break;
        sum.z += j;
    }
    keep(sum);

    /* Each turn needs the values of the one before. */
    float a = x.x, b = x.y, whole;
    for (int n = own; n > 0 || first_above(x, a) == 9; n--) {
        float old = a;
        a = b;
        b = old;
        split(5 * a, whole, sum.w);
    }
    split(5 * b, whole, sum.w);
    keep(vec4(a, b, whole, sum.w));

    while (true) {
        x = x.yzwx * 1.5 + 0.1;
        if (abs(x.x) > 4)
            break;
    }
    keep(own < 4 ? x : own < 8 ? numbers[own + 1] : vec4(first_above(x, 1)));
}
