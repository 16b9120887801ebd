#version 330 core
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
uniform mat4 model, view_projection;
out vec3 position, normal;

void main()
{
    vec4 world = model * vec4(vertex_position, 1.0);
    position = world.xyz;
    normal = mat3(model) * vertex_normal;
    gl_Position = view_projection * world;
}
