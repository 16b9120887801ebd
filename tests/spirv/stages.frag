#version 460
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec4 shade;
layout(location = 1) flat in int number;
layout(location = 2) noperspective in vec2 places[2];
layout(location = 0) out vec4 result;

void cut(bool is_cut)
{
    if (is_cut)
        discard;
}

void main()
{
    cut(int(gl_FragCoord.x + gl_FragCoord.y) % 7 == 0);
    result = shade + texture(picture, 3 * places[number % 2], 0.25);
    result.xy += dFdx(places[0]) + fwidthCoarse(places[1]) + textureQueryLod(picture, 4 * places[0]);
    result.zw += interpolateAtOffset(places[1], vec2(0.25, -0.125)) + float(gl_FrontFacing);
    for (int i = 0; i <= number; i++)
        cut(gl_FragCoord.y < 3 + i);
}
