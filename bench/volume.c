/* A scan of soft tissue around a dense core, cast front to back through a transfer function. */
#include "scene.h"

enum { VOLUME_SIZE = 128, TRANSFER_SIZE = 256 };

static GLuint program;
static Mesh box;

static void make_volume_texture(void)
{
    uint8_t *voxels = allocate(VOLUME_SIZE * VOLUME_SIZE, VOLUME_SIZE), *voxel = voxels;
    for (int z = 0; z < VOLUME_SIZE; z++) {
        for (int y = 0; y < VOLUME_SIZE; y++) {
            for (int x = 0; x < VOLUME_SIZE; x++) {
                Vector point = scale(vector((float)x, (float)y, (float)z), 1.0F / VOLUME_SIZE);
                Vector offset = subtract(point, vector(0.5F, 0.5F, 0.5F));
                float density = saturate(2.9F - 7 * dot(offset, offset)) * noise(point, 6, 3);
                *voxel++ = (uint8_t)lrintf(255 * density);
            }
        }
    }
    make_texture(GL_TEXTURE_3D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_R8, VOLUME_SIZE, VOLUME_SIZE, VOLUME_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE,
                 voxels);
    free(voxels);
}

static void make_transfer_texture(void)
{
    uint8_t texels[TRANSFER_SIZE][4];
    for (int i = 0; i < TRANSFER_SIZE; i++) {
        float density = (float)i / (TRANSFER_SIZE - 1);
        float tissue = saturate(10 * (density - 0.25F)), core = saturate(12 * (density - 0.58F));
        put_texel(texels[i], mix(vector(0.2F, 0.5F, 0.9F), vector(1, 0.75F, 0.45F), saturate(3 * core)),
                  0.008F * tissue + 0.4F * core);
    }
    make_texture(GL_TEXTURE_1D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage1D(GL_TEXTURE_1D, 0, GL_RGBA8, TRANSFER_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
}

static void set_up(Target target)
{
    (void)target;
    make_volume_texture();
    glActiveTexture(GL_TEXTURE1);
    make_transfer_texture();
    program = load_program(SHADERS, "solid.vert", "volume.frag", "");
    set_integer(program, "transfer", 1);
    set_matrix(program, "model", placement(vector(0, 0, 0), vector(0, 1, 0), 0, 1));
    box = mesh_upload(geometry_of_cube());
    glEnable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw(Target target, float time)
{
    clear_frame();
    set_camera(program, target, orbit(0.5F + 0.3F * time, 2.8F, 0.9F), vector(0, 0, 0));
    mesh_draw(box);
}

const Scene scene_volume = {"volume", "a ray-cast 128³ volume", 512, 384, NULL, set_up, draw};
