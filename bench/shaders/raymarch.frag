#version 330 core
// Sphere tracing of a distance field, with soft shadows, ambient occlusion and fog.
const float FAR = 20.0;
const vec3 SUN = vec3(0.48, 0.64, 0.6), SKY = vec3(0.55, 0.7, 0.9);

in vec2 uv;
uniform float time, aspect;
out vec4 pixel;

float rounded_box(vec3 p, vec3 size, float radius)
{
    vec3 d = abs(p) - size;
    return length(max(d, 0.0)) + min(max(d.x, max(d.y, d.z)), 0.0) - radius;
}

float torus(vec3 p, float major, float minor)
{
    return length(vec2(length(p.xz) - major, p.y)) - minor;
}

float smooth_min(float a, float b, float k)
{
    float h = clamp(0.5 + 0.5 * (b - a) / k, 0.0, 1.0);
    return mix(b, a, h) - k * h * (1.0 - h);
}

mat2 rotation(float angle)
{
    float c = cos(angle), s = sin(angle);
    return mat2(c, s, -s, c);
}

vec2 nearer(vec2 a, vec2 b)
{
    return a.x < b.x ? a : b;
}

// The distance to the nearest surface, and its material.
vec2 field(vec3 p)
{
    vec3 centred = p - vec3(0.0, 1.1, 0.0);
    float ball = length(centred) - 0.65 + 0.04 * sin(9.0 * p.x + time) * sin(9.0 * p.y) * sin(9.0 * p.z);
    centred.xy = rotation(0.5 * sin(time)) * centred.xy;
    float blob = smooth_min(ball, torus(centred, 1.1, 0.16), 0.35);

    vec3 cell = vec3(mod(p.x, 4.0) - 2.0, p.y - 0.5, mod(p.z, 4.0) - 2.0);
    float block = max(rounded_box(cell, vec3(0.42), 0.08), 0.62 - length(cell));
    return nearer(vec2(p.y, 0.0), nearer(vec2(blob, 1.0), vec2(block, 2.0)));
}

vec2 march(vec3 origin, vec3 direction)
{
    float travelled = 0.0, material = 0.0;
    for (int i = 0; i < 80; i++) {
        vec2 hit = field(origin + direction * travelled);
        material = hit.y;
        if (hit.x < 0.001 * travelled || travelled > FAR)
            break;
        travelled += hit.x;
    }
    return vec2(travelled, material);
}

vec3 normal_at(vec3 p)
{
    const vec2 e = vec2(0.001, -0.001);
    return normalize(e.xyy * field(p + e.xyy).x + e.yyx * field(p + e.yyx).x + e.yxy * field(p + e.yxy).x +
                     e.xxx * field(p + e.xxx).x);
}

float soft_shadow(vec3 p)
{
    float light = 1.0, travelled = 0.03;
    for (int i = 0; i < 24 && light > 0.005 && travelled < 4.0; i++) {
        float gap = field(p + SUN * travelled).x;
        light = min(light, 10.0 * gap / travelled);
        travelled += clamp(gap, 0.03, 0.4);
    }
    return clamp(light, 0.0, 1.0);
}

float occlusion(vec3 p, vec3 n)
{
    float closed = 0.0, weight = 1.0;
    for (int i = 1; i <= 4; i++) {
        float reach = 0.08 * float(i);
        closed += weight * (reach - field(p + n * reach).x);
        weight *= 0.7;
    }
    return clamp(1.0 - 2.0 * closed, 0.0, 1.0);
}

void main()
{
    vec3 eye = vec3(4.5 * sin(0.2 * time), 2.8, 4.5 * cos(0.2 * time));
    vec3 forward = normalize(vec3(0.0, 0.7, 0.0) - eye), right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec2 screen = (2.0 * uv - 1.0) * vec2(aspect, 1.0);
    vec3 direction = normalize(screen.x * right + screen.y * cross(right, forward) + 2.0 * forward);

    vec3 colour = SKY;
    vec2 hit = march(eye, direction);
    if (hit.x < FAR) {
        vec3 p = eye + direction * hit.x, n = normal_at(p);
        vec3 albedo = hit.y > 1.5 ? vec3(0.1, 0.35, 0.5) : vec3(0.8, 0.25, 0.08);
        if (hit.y < 0.5)
            albedo = vec3(0.25 + 0.12 * mod(floor(p.x) + floor(p.z), 2.0));
        float sun = max(dot(n, SUN), 0.0) * soft_shadow(p);
        float gleam = pow(max(dot(n, normalize(SUN - direction)), 0.0), 40.0);
        colour = (albedo * vec3(1.4, 1.25, 1.0) + gleam) * sun + albedo * SKY * 0.5 * occlusion(p, n);
        colour = mix(colour, SKY, smoothstep(5.0, FAR, hit.x));
    }
    pixel = vec4(pow(colour, vec3(1.0 / 2.2)), 1.0);
}
