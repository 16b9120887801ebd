/* Moves pixels between colour images and a window system's frames. */
#pragma once

#include "gl/door.h"
#include "present/presenter.h"
#include "render/mirror.h"

/* Acquires a frame of the image's size. */
PresentResult frame_acquire(Frame *frame, Presenter *presenter, const Image *image);
/* The frame as a mirror of the image. It has no source if the frame's layout is not a mirror's. */
Mirror frame_mirror(const Frame *frame, const Image *image);
/* A pixel is the mean of its samples' stored values. False when memory has run out. */
bool frame_fill(const Frame *frame, const Image *image);
/* Acquires and fills. */
PresentResult frame_write(Frame *frame, Presenter *presenter, const Image *image);
/* Into every sample of an image of the frame's size. False when memory has run out. */
bool frame_read(const Frame *frame, const Image *image);
