#version 330 core
// Casts a ray from the front of the box, a voxel a step. Dense samples are lit by their gradient.
const float VOXEL = 1.0 / 128.0;

in vec3 position;
uniform sampler3D volume;
uniform sampler1D transfer;
uniform vec3 eye;
out vec4 pixel;

vec3 gradient(vec3 p)
{
    const vec2 e = vec2(VOXEL, 0.0);
    return vec3(texture(volume, p + e.xyy).r - texture(volume, p - e.xyy).r,
                texture(volume, p + e.yxy).r - texture(volume, p - e.yxy).r,
                texture(volume, p + e.yyx).r - texture(volume, p - e.yyx).r);
}

void main()
{
    vec3 direction = normalize(position - eye), p = position * 0.5 + 0.5;
    vec3 exits = max(-p / direction, (1.0 - p) / direction);
    int steps = int(min(exits.x, min(exits.y, exits.z)) / VOXEL);

    vec4 sum = vec4(0.0);
    for (int i = 0; i < steps && sum.a < 0.98; i++) {
        vec4 material = texture(transfer, texture(volume, p).r);
        if (material.a > 0.05) {
            vec3 slope = gradient(p);
            material.rgb *= 0.25 + 0.75 * abs(dot(slope, direction)) / (length(slope) + 0.0001);
        }
        sum += (1.0 - sum.a) * material.a * vec4(material.rgb, 1.0);
        p += direction * VOXEL;
    }
    pixel = sum;
}
