#version 460
layout(vertices = 4) out;
layout(location = 0) in Corner {
    vec3 colour;
    flat int number;
} corners[];
layout(location = 0) out vec3 colours[];
layout(location = 1) patch out float weights[4];

void main()
{
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    colours[gl_InvocationID] = corners[gl_PatchVerticesIn - 1 - gl_InvocationID].colour;
    barrier();
    weights[gl_InvocationID] = colours[(gl_InvocationID + 1) % 4].z + corners[gl_InvocationID].number;
    gl_TessLevelOuter[gl_InvocationID] = 2 + gl_InvocationID;
    if (gl_InvocationID == 0)
        gl_TessLevelInner = float[](3, 2.5);
}
