/* Moves pixels between colour images and a window system's frames. */
#pragma once

#include "gl/door.h"
#include "present/presenter.h"

/* Acquires a frame of the image's size. */
PresentResult frame_acquire(Frame *frame, Presenter *presenter, const Image *image);
/* The same, and fills it. Samples are resolved. */
PresentResult frame_write(Frame *frame, Presenter *presenter, const Image *image);
/* Into every sample of an image of the frame's size. False when memory has run out. */
bool frame_read(const Frame *frame, const Image *image);
