#version 330 core
in vec3 position, normal;
in vec2 uv;
uniform sampler2D chequer;
uniform vec4 material;
uniform vec3 eye, sun;
out vec4 pixel;

#ifdef SHADOWS
in vec4 shadow_position;
uniform sampler2DShadow shadow_map;

float sunlight()
{
    vec3 centre = shadow_position.xyz / shadow_position.w * 0.5 + vec3(0.5, 0.5, 0.4995);
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float sum = 0.0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += texture(shadow_map, centre + vec3(vec2(x, y) * texel, 0.0));
    return sum / 9.0;
}
#else
float sunlight()
{
    return 1.0;
}
#endif

void main()
{
    vec3 albedo = material.rgb * texture(chequer, uv).rgb;
    vec3 n = normalize(normal), to_eye = normalize(eye - position);
    float diffuse = max(dot(n, sun), 0.0), headlight = max(dot(n, to_eye), 0.0);
    float specular = pow(max(dot(n, normalize(sun + to_eye)), 0.0), 32.0);
    pixel = vec4(albedo * (0.15 + 0.3 * headlight) + (0.8 * albedo * diffuse + 0.3 * specular) * sunlight(), 1.0);
}
