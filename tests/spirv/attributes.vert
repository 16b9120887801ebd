#version 460
layout(location = 1) in vec4 position;
layout(location = 2) in vec4 unused;
layout(location = 4) in dmat2x3 weights[2];

void main()
{
    gl_Position = position * float(weights[1][1].z) + float(gl_DrawID);
}
