#version 400 core
const float WIDTH = 20.0, HEIGHT = 2.5, TEXEL = 1.0 / 512.0;

layout(quads, equal_spacing, cw) in;
in vec2 place[];
uniform sampler2D heights;
uniform mat4 view_projection;
out vec3 position, normal;

float height(vec2 uv)
{
    return HEIGHT * textureLod(heights, uv, 0.0).r;
}

void main()
{
    vec2 uv = mix(place[0], place[3], gl_TessCoord.xy), step = vec2(TEXEL, 0.0);
    position = vec3(WIDTH * (uv.x - 0.5), height(uv), WIDTH * (uv.y - 0.5));
    normal = vec3(height(uv - step) - height(uv + step), 2.0 * WIDTH * TEXEL, height(uv - step.yx) - height(uv + step.yx));
    gl_Position = view_projection * vec4(position, 1.0);
}
