#version 330 core
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 vertex_tangent;
uniform mat4 model, view_projection;
out vec3 position, normal, tangent;
out vec2 uv;

void main()
{
    vec4 world = model * vec4(vertex_position, 1.0);
    position = world.xyz;
    normal = normalize(mat3(model) * vertex_normal);
    tangent = normalize(mat3(model) * vertex_tangent);
    uv = vertex_uv * vec2(2.0 * TILING, TILING);
    gl_Position = view_projection * world;
}
