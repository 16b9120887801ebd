#version 330 core
layout(location = 0) in vec2 vertex_position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_tint;
uniform vec2 pixel_size;
out vec2 uv;
out vec4 tint;

void main()
{
    uv = vertex_uv;
    tint = vertex_tint;
    gl_Position = vec4(vertex_position * pixel_size, 0.0, 1.0);
}
