/* Window-system libraries are loaded when a window is first asked for, so the driver links with none. */
#pragma once

#include "base/macros.h"

/* A library's symbols are a list of X(name). These make a struct of pointers from it, and its names. */
#define LIBRARY_MEMBER(name) __typeof__(name) *name;
#define LIBRARY_NAME(name) #name "\0"

/* Fills `symbols`, a struct of pointers in the order of `names`. False if anything is missing. */
bool library_load(const char *file, const char *names, void *symbols);
