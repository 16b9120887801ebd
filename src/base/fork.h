/* Locks and fork. A child must find every lock free and what it guards whole, so fork takes them all first.
 *
 * A lock of the whole process may be taken inside an OpenGL call, and no other is taken while it is held. So
 * fork takes the calls' locks (gl/call.c), and then those of the process in any order. */
#pragma once

/* Marks a function that gives a lock of the process to pthread_atfork. The first to register is taken last.
 */
#define FORK_GUARD __attribute__((constructor(101)))
