#version 330 core
// Glass and gold leaf under a low sun and the windows of a dim hall.
const vec3 SUNLIGHT = vec3(3.6, 3.0, 2.3);
const int TAPS = 8;

centroid in vec3 position, normal, tangent;
in vec2 uv;
flat in vec3 colour;
flat in vec2 finish;
uniform sampler2D glass;
uniform sampler2DShadow sun_map, sky_map;
uniform mat4 sun_view, sky_view;
uniform vec3 eye, sun;
out vec4 pixel;

// The part of a disc of the map from which the point can be seen.
float visibility(sampler2DShadow map, mat4 view, vec3 point, float radius)
{
    vec3 centre = (view * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    float sum = 0.0;
    for (int i = 0; i < TAPS; i++) {
        float angle = 2.4 * float(i);
        vec2 offset = radius * sqrt((float(i) + 0.5) / float(TAPS)) * vec2(cos(angle), sin(angle));
        sum += texture(map, centre + vec3(offset, -radius));
    }
    return sum / float(TAPS);
}

float window(vec3 direction, vec3 centre, float size, float roughness)
{
    return smoothstep(size - 0.03 - 0.2 * roughness, size + 0.04, dot(direction, centre));
}

vec3 surroundings(vec3 direction, float roughness)
{
    vec3 light = mix(vec3(0.2, 0.11, 0.05), vec3(0.1, 0.14, 0.24), smoothstep(-0.2, 0.3, direction.y));
    light += vec3(4.0, 3.2, 2.2) * window(direction, vec3(-0.64, 0.6, 0.48), 0.94, roughness);
    light += vec3(1.4, 1.9, 2.8) * window(direction, vec3(0.8, 0.48, 0.36), 0.96, roughness);
    light += vec3(0.9, 0.7, 0.5) * window(direction, vec3(-0.48, 0.6, -0.64), 0.95, roughness);
    return light;
}

float highlight(vec3 n, vec3 halfway, float roughness)
{
    float a2 = pow(roughness, 4.0), n_h = max(dot(n, halfway), 0.0);
    float d = n_h * n_h * (a2 - 1.0) + 1.0;
    return min(a2 / (4.0 * d * d), 40.0);
}

vec3 film(vec3 light)
{
    return pow(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14), vec3(1.0 / 2.2));
}

void main()
{
    float metalness = finish.x, roughness = finish.y;
    vec3 grain = texture(glass, uv).rgb - 0.5;
    vec3 face = normalize(normal);
    vec3 n = normalize(face + min(roughness, 0.2) * (grain.x * tangent + grain.y * cross(face, tangent)));
    vec3 to_eye = normalize(eye - position);
    vec3 albedo = colour * (1.0 + 0.35 * (1.0 - metalness) * grain.z);

    float lit = max(dot(n, sun), 0.0) * visibility(sun_map, sun_view, position + 0.015 * face, 0.0016);
    float open = mix(0.25, 1.0, visibility(sky_map, sky_view, position + 0.15 * face, 0.025));
    vec3 f0 = mix(vec3(0.05), albedo, metalness);
    vec3 fresnel = f0 + (1.0 - f0) * (1.0 - roughness) * pow(1.0 - clamp(dot(n, to_eye), 0.0, 1.0), 5.0);

    vec3 ambient = mix(vec3(0.3, 0.17, 0.08), vec3(0.2, 0.27, 0.42), 0.5 + 0.5 * n.y) + 0.2 * max(n.z, 0.0);
    vec3 light = albedo * (1.0 - 0.82 * metalness) * (0.4 * SUNLIGHT * lit + 0.4 * ambient * open);
    light += fresnel * surroundings(reflect(-to_eye, n), roughness) * open;
    light += f0 * SUNLIGHT * lit * highlight(n, normalize(sun + to_eye), roughness);

    // The light pools in the middle of the floor.
    float pool = 1.0 - smoothstep(2.5, 9.5, length(position.xz));
    pixel = vec4(film(0.75 * light * pool * pool * pool), 1.0);
}
