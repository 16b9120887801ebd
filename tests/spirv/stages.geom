#version 460
layout(triangles, invocations = 2) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec3 colour[];
layout(location = 0, component = 3) in float weight[];
layout(location = 0) out vec4 shade;
layout(location = 1) flat out int number;
layout(location = 2) noperspective out vec2 places[2];

void main()
{
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[i].gl_Position * vec4(0.5, 1, 1, 1) + vec4(gl_InvocationID - 0.5, 0, 0, 0);
        gl_ClipDistance[0] = 0.7 - gl_Position.y;
        shade = vec4(colour[i], weight[i]);
        number = gl_InvocationID + gl_PrimitiveIDIn;
        places = vec2[](gl_Position.xy, gl_Position.yx * 2);
        EmitVertex();
    }
    EndPrimitive();
}
