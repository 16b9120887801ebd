#version 330 core
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
uniform mat4 model, view_projection;
uniform vec4 material; // a colour, and how often the texture repeats
out vec3 position, normal;
out vec2 uv;

#ifdef SHADOWS
uniform mat4 sun_view;
out vec4 shadow_position;
#endif

void main()
{
    vec4 world = model * vec4(vertex_position, 1.0);
    position = world.xyz;
    normal = mat3(model) * vertex_normal;
    uv = vertex_uv * material.w;
#ifdef SHADOWS
    shadow_position = sun_view * world;
#endif
    gl_Position = view_projection * world;
}
