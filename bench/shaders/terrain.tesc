#version 400 core
// An edge's level depends on that edge alone, so neighbours agree and leave no cracks.
const float WIDTH = 20.0;

layout(vertices = 4) out;
in vec2 corner[];
uniform vec3 eye;
out vec2 place[];

float level(vec2 a, vec2 b)
{
    vec2 middle = WIDTH * (0.5 * (a + b) - 0.5);
    return clamp(80.0 / distance(eye, vec3(middle.x, 1.0, middle.y)), 2.0, 64.0);
}

void main()
{
    place[gl_InvocationID] = corner[gl_InvocationID];
    if (gl_InvocationID == 0) {
        gl_TessLevelOuter[0] = level(corner[0], corner[2]);
        gl_TessLevelOuter[1] = level(corner[0], corner[1]);
        gl_TessLevelOuter[2] = level(corner[1], corner[3]);
        gl_TessLevelOuter[3] = level(corner[2], corner[3]);
        gl_TessLevelInner[0] = gl_TessLevelInner[1] = level(corner[0], corner[3]);
    }
}
