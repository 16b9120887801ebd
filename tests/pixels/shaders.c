/* The arithmetic and control flow of shaders. Targets are floating point, so that every bit counts. */
#include "studio.h"

static void shade(const char *fragment)
{
    use_cover(fragment);
    cover();
}

static void trigonometry(unsigned seed)
{
    shade(GLSL(
        void main() {
            vec2 p = uv * 2 - 1;
            result = vec4(sin(p.x * 30) * cos(p.y * 1000 * p.x) + 0.3,
                          atan(p.y, p.x) / 6 + tan(p.x * 4) * 0.05 + 0.5, asin(p.x) * acos(p.y),
                          sinh(p.x * 5) + cosh(p.y) * tanh(p.x * 9) + asinh(p.y * 9) +
                              acosh(2 + p.x) * atanh(p.y));
        }
    ));
}

static void powers_and_roots(unsigned seed)
{
    shade(GLSL(
        void main() {
            result =
                vec4(pow(uv.x, uv.y * 9), fract(exp(uv.x * 4) + log(uv.y)), fract(inversesqrt(uv.x * uv.y)),
                     exp2(uv.x * 280 - 150) + log2(uv.y * 1e-20) / sqrt(uv.x));
        }
    ));
}

static void rounding(unsigned seed)
{
    shade(GLSL(
        void main() {
            vec2 p = (floor(gl_FragCoord.xy) - vec2(70, 50)) / 4;
            float whole;
            result = vec4(mod(p.x * p.y, 3.7) / 3.7, smoothstep(-9, 9, round(p.x) + roundEven(p.y)),
                          abs(modf(p.x / 3, whole)),
                          ceil(p.x) * trunc(p.y) + whole * sign(p.y) + fma(uv.x, uv.y, -0.3) +
                              ldexp(uv.x, int(p.y)));
        }
    ));
}

static void vectors_and_matrices(unsigned seed)
{
    shade(GLSL(
        void main() {
            vec3 normal = normalize(vec3(uv * 2 - 1, 0.4)), ray = refract(vec3(0, 0.6, -0.8), normal, 0.7);
            mat3 basis = mat3(normal, ray, cross(normal, ray)) + outerProduct(ray, normal.zxy);
            mat4 wide = inverse(mat4(basis) + 0.1);
            result = vec4(fract(transpose(inverse(basis)) * reflect(ray, normal)),
                          determinant(wide) + distance(ray, wide[1].xyz));
        }
    ));
}

static void integers(unsigned seed)
{
    shade(GLSL(
        void main() {
            ivec2 p = ivec2(gl_FragCoord.xy) - 50;
            uint mixed = bitfieldReverse(uint(p.x * p.y)) * 2654435761u, high, low, carry;
            umulExtended(mixed, uint(p.x), high, low);
            uint bits = uaddCarry(high, low, carry) ^
                        uint(findMSB(p.x) + findLSB(p.y) + bitCount(mixed) + (p.x >> (p.y & 31)));
            bits += bitfieldInsert(mixed / uint(p.y), uint(bitfieldExtract(p.x, 2, 5)), 7, 9) + carry +
                    uint(p.x % p.y);
            result = vec4((p.x ^ p.y) & 63, 900 / p.x + p.y & 63, bits >> 16, bits & 65535u) /
                     vec4(64, 64, 65536, 1);
        }
    ));
}

static void doubles(unsigned seed)
{
    shade(GLSL(
        void main() {
            dvec2 c = dvec2(-0.7436438870371587LF, 0.1318259042053119LF) + dvec2(uv - 0.5) / 70, z = c;
            int turns = 0;
            for (; turns < 60 && dot(z, z) < 4; turns++)
                z = dvec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
            double rest = sqrt(abs(z.x)) / z.y + fract(z.y) + inversesqrt(length(z));
            result = vec4(turns / 60.0, abs(z) / 2, unpackDouble2x32(rest).x >> 8);
        }
    ));
}

static void packing(unsigned seed)
{
    shade(GLSL(
        void main() {
            vec2 p = uv * 2.4 - 1.2;
            result =
                vec4(unpackUnorm4x8(packSnorm4x8(p.xyxy * p.xxyy)).xy, unpackSnorm2x16(packUnorm2x16(p)).x,
                     dot(unpackHalf2x16(packHalf2x16(vec2(exp2(p.x * 24), p.y))), vec2(1)));
        }
    ));
}

/* Each pair of awkward numbers, through the operations on which processors disagree. */
static void special_values(unsigned seed)
{
    static const GLuint bits[12] = {0,          0x80000000, 1,          0x807fffff, 0x00800000, 0x3f800000,
                                    0xcf000000, 0x4f800000, 0x7f7fffff, 0x7f800000, 0xff800000, 0xffa00001};
    use_cover(GLSL(
        layout(location = 0) uniform uint bits[12];
        void main() {
            float a = uintBitsToFloat(bits[int(uv.x * 12)]), b = uintBitsToFloat(bits[int(uv.y * 12)]);
            float values[16] = float[](a + b, a * b, a / b, min(a, b), max(a, b), sqrt(a), clamp(a, 0, b),
                                       fma(a, b, a), pow(a, b), mod(a, b), atan(a, b), sin(a) + log(b),
                                       floor(a), float(double(a) * b), step(a, b), mix(a, b, 0.5));
            uint sum =
                uint(int(a)) + 3u * uint(b) + packHalf2x16(vec2(a, b)) + packUnorm4x8(vec4(a, b, -a, -b));
            for (int i = 0; i < 16; i++)
                sum = (sum ^ sum >> 15 ^ floatBitsToUint(values[i])) * 2654435761u;
            result = unpackUnorm4x8(sum);
        }
    ));
    glUniform1uiv(0, COUNT(bits), bits);
    cover();
}

static void derivatives(unsigned seed)
{
    static const char fragment[] = GLSL(
        in vec4 colour;
        void main() {
            float height = sin(colour.r * 20) * colour.g;
            result = vec4(dFdxFine(height) * 3 + 0.5, dFdyCoarse(height) * 3 + 0.5, fwidth(height) * 2,
                          dFdx(colour.b));
        }
    );
    use_stages((Stages){.fragment = fragment});
    draw_soup(GL_TRIANGLES, 20, 90, 0.8F);
}

static void control_flow(unsigned seed)
{
    shade(GLSL(
        int steps(int n) {
            for (int count = 0; count < 40; count++) {
                switch (n % 4) {
                case 0:
                    n /= 2;
                case 2:
                    n /= 2;
                    continue;
                default:
                    if (n == 1)
                        return count;
                }
                n = 3 * n + 1;
            }
            return -1;
        }
        void main() {
            int count = steps(int(uv.x * 30) + 30 * int(uv.y * 20) + 1);
            if (count < 0)
                discard;
            result = vec4(count / 40.0, uv, 1);
        }
    ));
}

static void private_arrays(unsigned seed)
{
    shade(GLSL(
        struct Item {
            float key;
            vec3 colour;
        };
        void main() {
            Item items[6];
            for (int i = 0; i < 6; i++) {
                Item item = Item(distance(uv, fract(vec2(0.37, 0.61) * (i + 1))),
                                 fract(vec3(0.3, 0.55, 0.8) * (i + 1)));
                int at = i;
                for (; at > 0 && items[at - 1].key > item.key; at--)
                    items[at] = items[at - 1];
                items[at] = item;
            }
            result = vec4(items[0].colour * (items[1].key - items[0].key) * 4, items[int(uv.x * 6)].key);
        }
    ));
}

static void blocks_and_subroutines(unsigned seed)
{
    float matrices[4][16];
    for (unsigned i = 0; i < 64; i++)
        matrices[i / 16][i % 16] = noise_between(21, i, -1, 1);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, bind_buffer(GL_UNIFORM_BUFFER, matrices, sizeof matrices));
    use_cover(GLSL(
        layout(std140, row_major) uniform Block { mat4 matrices[4]; };
        subroutine vec4 Finish(vec4 value);
        layout(index = 0) subroutine(Finish) vec4 wrap(vec4 value) { return fract(2 * value); }
        layout(index = 1) subroutine(Finish) vec4 fold(vec4 value) { return abs(value); }
        subroutine uniform Finish finish;
        void main() { result = finish(matrices[int(uv.y * 4)] * vec4(uv, uv.x * uv.y, 1)); }
    ));
    for (GLuint i = 0; i < 2; i++) {
        enter_cell(i, 2, 1);
        glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, 1, &i);
        cover();
    }
}

/* More live values than any processor has registers. */
static void ray_marching(unsigned seed)
{
    glEnable(GL_DEPTH_TEST);
    shade(GLSL(
        float field(vec3 p) { return min(length(mod(p + 1, 2) - 1) - 0.5, p.y + 0.7); }
        void main() {
            vec3 ray = normalize(vec3(uv - 0.5, 0.7)), p = vec3(0.9, 0.4, 0);
            for (int i = 0; i < 20 && field(p) > 0.004; i++)
                p += ray * field(p);
            vec2 e = vec2(0.01, 0);
            vec3 normal = normalize(vec3(field(p + e.xyy), field(p + e.yxy), field(p + e.yyx)) - field(p));
            float shine = pow(max(dot(reflect(ray, normal), vec3(0.6, 0.7, -0.39)), 0), 20);
            result = vec4((normal * 0.5 + 0.5 + shine) * exp(-p.z * 0.15), 1);
            gl_FragDepth = p.z / 20;
        }
    ));
}

const Scene shader_scenes[] = {
    SCENE(trigonometry, GL_RGBA32F),   SCENE(powers_and_roots, GL_RGBA32F),
    SCENE(rounding, GL_RGBA32F),       SCENE(vectors_and_matrices, GL_RGBA32F),
    SCENE(integers, GL_RGBA32F),       SCENE(doubles, GL_RGBA32F),
    SCENE(packing, GL_RGBA32F),        SCENE(special_values, GL_RGBA32F),
    SCENE(derivatives, GL_RGBA32F),    SCENE(control_flow, GL_RGBA32F),
    SCENE(private_arrays, GL_RGBA32F), SCENE(blocks_and_subroutines, GL_RGBA32F),
    SCENE(ray_marching, GL_RGBA32F),   {0},
};
