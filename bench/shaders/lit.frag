#version 330 core
// Blinn-Phong, with a sun and a lamp.
in vec3 position, normal;
uniform vec3 eye, colour;
uniform vec3 sun = vec3(-0.48, 0.64, 0.6), lamp = vec3(6.0, -1.0, 7.0);
uniform float shininess = 48.0;
out vec4 pixel;

vec3 shade(vec3 n, vec3 to_eye, vec3 to_light)
{
    float diffuse = max(dot(n, to_light), 0.0);
    float specular = pow(max(dot(n, normalize(to_light + to_eye)), 0.0), shininess);
    return colour * diffuse + 0.5 * specular;
}

void main()
{
    vec3 n = normalize(normal), to_eye = normalize(eye - position), to_lamp = lamp - position;
    float range = length(to_lamp);
    vec3 light = 0.12 * colour + vec3(0.85, 0.8, 0.7) * shade(n, to_eye, sun);
    light += vec3(0.5, 0.6, 0.9) * shade(n, to_eye, to_lamp / range) / (1.0 + 0.01 * range * range);
    pixel = vec4(light, 1.0);
}
