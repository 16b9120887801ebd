#version 460
layout(local_size_x = 16) in;
layout(std430, binding = 0) readonly buffer Numbers { vec4 numbers[]; };
layout(std430, binding = 1) buffer Results { vec4 results[16][64]; };

uint count = 0;

void keep(vec4 result)
{
    results[gl_LocalInvocationIndex][count++] = result;
}

void main()
{
    uint own = 4 * gl_LocalInvocationIndex;
    vec4 x = numbers[own], y = numbers[own + 1], z = numbers[own + 2], w = numbers[own + 3];
    keep(x * y + z - w / (2 + x) - y * 3.0);
    keep(-x + mod(y, 0.3) + fma(x, y, z));
    keep(sin(x) + cos(y) + tan(z) + asin(w) + acos(x) + atan(y) + atan(z, w));
    keep(sinh(x) + cosh(y) + tanh(z) + asinh(w) + acosh(2 + x) + atanh(y / 2) + radians(x) + degrees(y));
    keep(pow(abs(x), y) + exp(y) + log(2 + z) + exp2(w) + log2(2 + x) + sqrt(1 + y) + inversesqrt(2 + z));
    keep(sign(x) + floor(9 * y) + 2 * ceil(9 * z) + trunc(9 * w) + roundEven(9 * x) + fract(9 * y));
    keep(min(x, y) + 2 * max(z, 0.25) + clamp(w, -0.5, 0.5) + mix(x, y, z) + step(x, y));
    keep(smoothstep(-0.5, 0.5, x) + mix(y, z, lessThan(x, w)));
    keep(vec4(length(x), distance(x, y), dot(y, z), determinant(mat4(x, y, z, w))));
    keep(vec4(cross(x.xyz, y.wzx), 1) + normalize(z) + faceforward(x, y, z));
    keep(reflect(x, normalize(y)) + refract(normalize(z), normalize(w), 0.8));

    vec4 whole;
    ivec4 exponent;
    keep(modf(7 * x, whole));
    keep(whole);
    keep(frexp(y, exponent));
    keep(ldexp(z, exponent) + exponent);
    keep(unpackSnorm4x8(packSnorm4x8(x)) + unpackUnorm4x8(packUnorm4x8(y)));
    keep(vec4(unpackHalf2x16(packHalf2x16(x.xy)), unpackSnorm2x16(packUnorm2x16(y.zw))));

    mat2x4 tall = mat2x4(x, y);
    mat4x2 wide = transpose(mat2x4(z, w));
    keep(tall * z.xy + (tall * wide) * x + vec4(w * tall, wide * y));
    keep(vec4(inverse(mat2(x) + mat2(3))) + (outerProduct(x, y.xyz) * 0.5)[2]);

    ivec4 i = ivec4(x * 1000), j = ivec4(y * 30) | 1;
    uvec4 u = floatBitsToUint(z), v = uvec4(abs(w) * 30) + 1, high, low;
    keep(i + j * i - i / j + abs(i) % abs(j) + -j + sign(i) + min(i, j) + clamp(i, -100, 100));
    keep((u / v ^ u % v ^ u >> v ^ ~u << 3 ^ max(u, v) ^ uvec4(i >> 2)) % 1001);
    keep(findLSB(u) + 40 * findMSB(i) + 1600 * findMSB(u));
    keep(bitCount(u) + bitfieldExtract(i, 3, 5) + ivec4(bitfieldExtract(u, 20, 12)));
    keep(bitfieldInsert(bitfieldReverse(u), v, 4, 3) % 1001);
    keep((uaddCarry(u, u.yzwx, high) + usubBorrow(v, u, low)) % 1001);
    keep(2 * high + low);
    umulExtended(u, u.yzwx, high, low);
    keep(vec4(high.xy % 1001, low.xy % 1001));
    keep(vec4(lessThan(i, j)) + 2 * vec4(greaterThanEqual(u, u.yzwx)) + 4 * vec4(notEqual(x, x.xxzz)));
    keep(vec4(any(greaterThan(x, y)), all(lessThanEqual(x, y + 1)), x.x < 0 ^^ y.x < 0, isinf(1 / trunc(x.x))));
    keep(vec4(anyInvocation(count > 0), allInvocations(count == 0), allInvocationsEqual(true), isnan(sqrt(x.x))));

    dvec4 d = dvec4(x) / 3 + dvec4(i) * 1e-12lf, e = dvec4(u) / 4e9lf;
    keep(vec4((d - dvec4(x) / 3) * 1e12lf));
    keep(vec4(sqrt(abs(d)) + floor(9 * e) + mod(d, 0.3lf) + max(d, -e) + normalize(e)));
    keep(vec4(dmat2x4(d, e) * d.zw) + vec4(lessThan(d, e - 0.5)) + ivec4(d * 100));
    keep(vec4(unpackDouble2x32(packDouble2x32(u.xy >> 2)) % 1001, d[v.x % 4], x[v.y % 4]));
}
