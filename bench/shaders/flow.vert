#version 330 core
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_colour;
uniform mat4 view_projection;
out vec3 colour;

void main()
{
    gl_Position = view_projection * vec4(vertex_position, 1.0);
    colour = vertex_colour * clamp(2.0 - 0.1 * gl_Position.w, 0.3, 1.0);
}
