/* Smoke: turning, tinted quads from a vertex buffer that is refilled every frame. */
#include "scene.h"

enum { SPRITES = 300, TEXTURE_SIZE = 256 };

typedef struct SpriteVertex {
    float x, y, u, v;
    Vector tint;
} SpriteVertex;

static struct Sprite {
    Vector position, tint;
    float size, phase, spin;
} sprites[SPRITES];

static void make_puff_texture(void)
{
    uint8_t *texels = allocate(TEXTURE_SIZE * TEXTURE_SIZE, 4);
    for (int y = 0; y < TEXTURE_SIZE; y++) {
        for (int x = 0; x < TEXTURE_SIZE; x++) {
            Vector point = vector((float)x / TEXTURE_SIZE - 0.5F, (float)y / TEXTURE_SIZE - 0.5F, 0);
            float cloud = noise(point, 6, 5), shade = 0.45F + 0.8F * cloud;
            put_texel(&texels[4 * (y * TEXTURE_SIZE + x)], vector(shade, shade, shade),
                      (1 - 4 * dot(point, point)) * 1.3F * cloud);
        }
    }
    make_texture(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, TEXTURE_SIZE, TEXTURE_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels);
    free(texels);
}

static void set_up(Target target)
{
    for (struct Sprite *sprite = sprites; sprite < sprites + SPRITES; sprite++) {
        Vector point = random_point();
        sprite->position = vector(point.x * (float)target.width / 2, point.y * (float)target.height / 2, 0);
        sprite->tint = random_colour();
        sprite->size = random_between(200, 360);
        sprite->phase = random_between(0, TAU);
        sprite->spin = random_between(-1, 1);
    }
    GLuint program = load_program(SHADERS, "sprite.vert", "sprite.frag", "");
    glUniform2f(glGetUniformLocation(program, "pixel_size"), 2 / (float)target.width,
                2 / (float)target.height);
    make_puff_texture();
    make_vertex_array();
    make_buffer(GL_ARRAY_BUFFER, NULL, 0);
    set_attribute(0, 2, sizeof(SpriteVertex), offsetof(SpriteVertex, x));
    set_attribute(1, 2, sizeof(SpriteVertex), offsetof(SpriteVertex, u));
    set_attribute(2, 3, sizeof(SpriteVertex), offsetof(SpriteVertex, tint));
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw(Target target, float time)
{
    (void)target;
    static const float corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    static SpriteVertex vertices[SPRITES][6];
    for (int i = 0; i < SPRITES; i++) {
        const struct Sprite *sprite = &sprites[i];
        float angle = sprite->phase + sprite->spin * time;
        Vector right = scale(vector(cosf(angle), sinf(angle), 0), sprite->size), up = {-right.y, right.x, 0};
        Vector centre = add(sprite->position, scale(right, 0.2F));
        for (int corner = 0; corner < 6; corner++) {
            float u = corners[corner][0], v = corners[corner][1];
            Vector point = add(centre, add(scale(right, u - 0.5F), scale(up, v - 0.5F)));
            vertices[i][corner] = (SpriteVertex){point.x, point.y, u, v, sprite->tint};
        }
    }
    glClearColor(0.08F, 0.1F, 0.14F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, 6 * SPRITES);
}

const Scene scene_sprites = {"sprites", "300 large blended sprites", 1920, 1080, NULL, set_up, draw};
