#version 450
// Counts up to zero in twos, which never ends from an odd start.
layout(local_size_x = 4) in;
layout(std430, binding = 0) buffer Words { int words[]; };

void main()
{
    int turns = 0;
    for (int i = words[0]; i != 0; i += 2)
        turns++;
    words[1 + gl_LocalInvocationIndex] = turns;
}
