#version 460
layout(quads, fractional_odd_spacing, cw) in;
layout(location = 0) in vec3 colours[];
layout(location = 1) patch in float weights[4];
layout(location = 0) out vec3 colour;
layout(location = 0, component = 3) out float weight;

void main()
{
    vec2 at = gl_TessCoord.xy;
    gl_Position = mix(mix(gl_in[0].gl_Position, gl_in[1].gl_Position, at.x),
                      mix(gl_in[2].gl_Position, gl_in[3].gl_Position, at.x), at.y);
    colour = mix(colours[0], colours[3], at.x * at.y);
    weight = weights[int(at.x * 3)] + gl_TessLevelInner[1];
}
