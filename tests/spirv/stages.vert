#version 460
layout(location = 0) out Corner {
    vec3 colour;
    flat int number;
} corner;

void main()
{
    gl_Position = vec4(gl_VertexID % 2 * 1.8 - 0.9, gl_VertexID / 2 * 1.8 - 0.9, 0, 1);
    corner.colour = vec3(gl_Position.xy, 0.25 * gl_VertexID);
    corner.number = gl_VertexID + gl_InstanceID + gl_BaseVertex + gl_DrawID;
}
