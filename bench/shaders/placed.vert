#version 330 core
// Turns an object about its own place, which rides on a wave.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 4) in vec3 place;
uniform mat4 view_projection;
uniform float time;
out vec3 position, normal;

void main()
{
    float wave = place.x + 0.7 * place.y + time, c = cos(wave), s = sin(wave);
    mat3 turn = mat3(c, 0.0, -s, 0.6 * s, 0.8, 0.6 * c, 0.8 * s, -0.6, 0.8 * c);
    position = place + vec3(0.0, 0.0, 0.3 * s) + 0.045 * (turn * vertex_position);
    normal = turn * vertex_normal;
    gl_Position = view_projection * vec4(position, 1.0);
}
