#version 460
layout(local_size_x = 2, local_size_x_id = 7) in;
layout(std430, binding = 1) buffer Results { float results[]; };

layout(constant_id = 1) const int length = 3;
layout(constant_id = 2) const float scale = 0.5;
layout(constant_id = 30) const bool negates = false;
const int doubled = negates ? -2 * length : 2 * length;

void main()
{
    float values[length + 1];
    for (int i = 0; i < values.length(); i++)
        values[i] = scale * i;
    results[gl_LocalInvocationIndex] = values[length] + doubled + 100 * gl_LocalInvocationIndex;
}
