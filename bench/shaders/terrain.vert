#version 400 core
// The corners of a grid of patches, from 0 to 1.
uniform int patches;
out vec2 corner;

void main()
{
    int cell = gl_VertexID / 4;
    corner = vec2(cell % patches + (gl_VertexID & 1), cell / patches + (gl_VertexID >> 1 & 1)) / float(patches);
}
