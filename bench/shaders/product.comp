#version 430 core
const uint SIZE = 512, TILE = 16;

layout(local_size_x = 16, local_size_y = 16) in;
layout(std430, binding = 0) readonly buffer Left { float left[]; };
layout(std430, binding = 1) readonly buffer Right { float right[]; };
layout(rgba8, binding = 0) writeonly uniform image2D picture;
uniform int turn; // rotates the right matrix's rows
shared float left_tile[TILE][TILE], right_tile[TILE][TILE];

void main()
{
    uvec2 at = gl_GlobalInvocationID.xy, local = gl_LocalInvocationID.xy;
    float sum = 0.0;
    for (uint start = 0; start < SIZE; start += TILE) {
        left_tile[local.y][local.x] = left[at.y * SIZE + start + local.x];
        right_tile[local.y][local.x] = right[(start + local.y + uint(turn)) % SIZE * SIZE + at.x];
        barrier();
        for (uint i = 0; i < TILE; i++)
            sum += left_tile[local.y][i] * right_tile[i][local.x];
        barrier();
    }
    imageStore(picture, ivec2(at), vec4(0.5 + vec3(1.6, 0.4, -1.6) * sum / float(SIZE), 1.0));
}
