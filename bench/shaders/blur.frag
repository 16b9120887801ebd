#version 330 core
const int RADIUS = 6;

in vec2 uv;
uniform sampler2D source;
uniform vec2 stride, shift;
uniform float weights[RADIUS + 1];
out vec4 pixel;

void main()
{
    vec2 centre = uv + shift;
    pixel = weights[0] * texture(source, centre);
    for (int i = 1; i <= RADIUS; i++) {
        pixel += weights[i] * texture(source, centre + float(i) * stride);
        pixel += weights[i] * texture(source, centre - float(i) * stride);
    }
}
