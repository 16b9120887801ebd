#version 330 core
// The metal and roughness model: GGX, Smith and Schlick, with four lamps, a sky and a normal map.
const float PI = 3.14159265;
const int LIGHTS = 4;

in vec3 position, normal, tangent;
in vec2 uv;
uniform sampler2D albedo_map, normal_map, surface_map;
uniform vec3 eye, colour;
uniform vec3 light_positions[LIGHTS], light_colours[LIGHTS];
out vec4 pixel;

float distribution(float n_h, float roughness)
{
    float a2 = roughness * roughness * roughness * roughness;
    float d = n_h * n_h * (a2 - 1.0) + 1.0;
    return a2 / (PI * d * d);
}

float masking(float n_x, float roughness)
{
    float k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return n_x / (n_x * (1.0 - k) + k);
}

vec3 fresnel(float cosine, vec3 f0)
{
    return f0 + (1.0 - f0) * pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);
}

vec3 sky(vec3 direction)
{
    return mix(vec3(0.08, 0.06, 0.05), vec3(0.35, 0.42, 0.55), 0.5 + 0.5 * direction.y);
}

vec3 mapped_normal()
{
    vec3 n = normalize(normal);
    vec3 t = normalize(tangent - n * dot(n, tangent));
    return normalize(mat3(t, cross(n, t), n) * (texture(normal_map, uv).xyz * 2.0 - 1.0));
}

void main()
{
    vec3 albedo = colour * texture(albedo_map, uv).rgb;
    vec3 surface = texture(surface_map, uv).rgb;
    float occlusion = surface.r, roughness = surface.g, metalness = surface.b;
    vec3 n = mapped_normal(), v = normalize(eye - position);
    float n_v = max(dot(n, v), 0.0);
    vec3 f0 = mix(vec3(0.04), albedo, metalness);

    vec3 light = occlusion * (sky(n) * albedo * (1.0 - metalness) + sky(reflect(-v, n)) * fresnel(n_v, f0));
    for (int i = 0; i < LIGHTS; i++) {
        vec3 to_light = light_positions[i] - position;
        vec3 l = normalize(to_light), h = normalize(l + v);
        float n_l = max(dot(n, l), 0.0);
        vec3 f = fresnel(max(dot(h, v), 0.0), f0);
        vec3 specular = distribution(max(dot(n, h), 0.0), roughness) * masking(n_v, roughness) *
                        masking(n_l, roughness) * f / (4.0 * n_v * n_l + 0.0001);
        vec3 diffuse = (1.0 - f) * (1.0 - metalness) * albedo / PI;
        light += (diffuse + specular) * light_colours[i] / dot(to_light, to_light) * n_l;
    }

    light *= EXPOSURE;
    pixel = vec4(pow(light / (light + 1.0), vec3(1.0 / 2.2)), 1.0);
}
