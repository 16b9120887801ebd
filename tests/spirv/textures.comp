#version 460
layout(local_size_x = 16) in;
layout(std430, binding = 0) readonly buffer Numbers { vec4 numbers[]; };
layout(std430, binding = 1) buffer Results { vec4 results[16][64]; };

uint count = 0;

void keep(vec4 result)
{
    results[gl_LocalInvocationIndex][count++] = result;
}

layout(binding = 0) uniform sampler2D pictures[2];
layout(binding = 2) uniform sampler2DArrayShadow depths;
layout(binding = 0, r32ui) uniform uimage2D tallies;

vec4 look(sampler2D picture, vec2 place)
{
    return textureLod(picture, place, 0.5);
}

void main()
{
    int own = int(gl_LocalInvocationIndex);
    vec4 x = numbers[own];
    keep(texture(pictures[0], x.xy));
    keep(look(pictures[gl_NumWorkGroups.x], x.zw));
    keep(textureProjLodOffset(pictures[1], x, 1, ivec2(1, -2)));
    keep(textureGrad(pictures[0], x.xy, x.zw / 2, x.yz / 2));
    keep(texelFetchOffset(pictures[0], ivec2(own % 2, own / 8), 0, ivec2(1, 2)));
    keep(textureGather(pictures[1], x.xy, 2) + textureGatherOffset(pictures[0], x.zw, ivec2(own % 3, 1)));
    keep(textureGatherOffsets(pictures[0], x.xy, ivec2[](ivec2(0), ivec2(1, 0), ivec2(2, 1), ivec2(-1, 2))));
    keep(textureGather(depths, vec3(x.xy, own % 2), abs(x.z)));
    keep(vec4(textureGrad(depths, vec4(x.xy, own % 2, 0.5), vec2(0), vec2(0)), textureSize(depths, 0)));
    keep(vec4(textureSize(pictures[0], 1), textureQueryLevels(pictures[1]), imageSize(tallies).x));

    ivec2 texel = ivec2(own % 4, own / 4);
    imageStore(tallies, texel, uvec4(own));
    keep(vec4(imageAtomicAdd(tallies, texel, 5), imageAtomicCompSwap(tallies, texel, 7, 99),
              imageLoad(tallies, texel).xw));
}
