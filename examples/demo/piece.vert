#version 330 core
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 vertex_tangent;
layout(location = 4) in mat4 model;
layout(location = 8) in vec3 piece_colour;
layout(location = 9) in vec2 piece_finish;
layout(location = 10) in vec2 grain;
uniform mat4 view_projection;
centroid out vec3 position, normal, tangent;
out vec2 uv;
flat out vec3 colour;
flat out vec2 finish; // metalness and roughness

void main()
{
    position = (model * vec4(vertex_position, 1.0)).xyz;
    vec3 x = normalize(model[0].xyz), y = normalize(model[1].xyz);
    mat3 turn = mat3(x, y, cross(x, y));
    normal = turn * vertex_normal;
    tangent = turn * vertex_tangent;
    uv = vertex_uv + grain;
    colour = piece_colour;
    finish = piece_finish;
    gl_Position = view_projection * vec4(position, 1.0);
}
