/* SPDX-License-Identifier: MIT */

/* The fake GPUs and the files that are open on them. */

#pragma once

#include <sys/stat.h>

#include "chips.h"

#define DRM_CHAR_MAJOR 226
#define MAX_GPUS 8

/* A node's memory file is named this, followed by the node's path. */
#define NODE_FILE_PREFIX "fake-amdgpu:"

enum node {
   NODE_CARD,
   NODE_RENDER,
   NODE_COUNT
};
enum heap {
   HEAP_VRAM,
   HEAP_VISIBLE_VRAM,
   HEAP_GTT,
   HEAP_COUNT
};
enum engine {
   ENGINE_GFX,
   ENGINE_COMPUTE,
   ENGINE_DMA,
   ENGINE_DEC,
   ENGINE_ENC,
   ENGINE_ENC_1,
   ENGINE_JPEG,
   ENGINE_VPE,
   ENGINE_COUNT
};

struct gpu {
   unsigned index;
   uint32_t drm_minor;
   char pci_address[16];
   const struct chip *chip;
   const struct chip *next_chip; /* replaces `chip` when the first context is made */
   bool has_had_context;
   char driver[32];
   uint64_t last_submission_ns;
   uint64_t heap_usage[HEAP_COUNT];
   struct rule *rules;
   struct count *counts;
};

/*
 * One open file. Behind it is a memory file that holds its buffers, so the real kernel does mmap,
 * dup and close, and the inode tells which client a descriptor belongs to. As nothing reports the
 * last close, clients are never freed.
 */
struct client {
   /* Constant, and readable without the lock. */
   struct client *next;
   dev_t file_system;
   ino_t inode;
   struct gpu *gpu;
   enum node node;
   unsigned id;
   bool is_amdgpu;

   uint32_t contexts_made;
   uint32_t sync_objects_made;
   uint64_t submissions;
   uint64_t engine_ns[ENGINE_COUNT];
   uint64_t heap_usage[HEAP_COUNT];
   struct buffer *buffers;
   uint32_t buffer_slots;
   uint64_t file_size;
   struct rule *rules;
   struct count *counts;
};

/* One lock guards all mutable state. It is never held across a scripted sleep. */
void device_lock(void);
void device_unlock(void);

/* Reads the environment, once. Every entry point that needs a GPU calls this first. */
void device_init(void);

/* NULL past the last GPU. */
struct gpu *gpu_get(unsigned index);

unsigned node_minor(const struct gpu *gpu, enum node node);

/* "card0" or "renderD128". */
struct node_name {
   char text[24];
};
struct node_name node_name(const struct gpu *gpu, enum node node);

/* Makes a client, as open() would: returns its descriptor, or -1 with errno set. */
int node_open(struct gpu *gpu, enum node node, int flags);

/* These take no lock, and give NULL for files that are not the fake's. */
struct client *client_newest(void);
struct client *client_from_inode(dev_t file_system, ino_t inode);
struct client *client_from_fd(int fd);
